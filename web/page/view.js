// Draws the choices, the table and the chart. Every text is set as text, never as markup.
/* exported showChoices, showResults */
"use strict";

/** @type {Record<string, string>} */
const STATUS_WORDS = {
    wrong: "Wrong answer",
    unsupported: "Too large or not supported",
    crashed: "Device lost",
    error: "Failed",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

const figures = (/** @type {number | string} */ rate) =>
    Number(rate).toLocaleString("en", { maximumSignificantDigits: 3 });

/**
 * @param {HTMLElement} holder @param {Job[]} jobs @param {boolean} isSlow only each workload's first is ticked
 * @returns {Map<Task, HTMLInputElement>}
 */
function showChoices(holder, jobs, isSlow) {
    const boxes = new Map();
    for (const title of new Set(jobs.map((job) => job.title))) {
        const tasks = jobs.filter((job) => job.title === title).flatMap((job) => job.tasks);
        const labels = tasks.map((task, i) => {
            boxes.set(task, element("input", { type: "checkbox", checked: !isSlow || i === 0 }));
            return element("label", {}, boxes.get(task), task.title);
        });
        holder.append(element("fieldset", {}, element("legend", {}, title), ...labels));
    }
    return boxes;
}

const publishedOf = (/** @type {Task} */ task) => [...task.published].sort((a, b) => b.rate - a.rate);
const small = (/** @type {string} */ text) => element("small", {}, text);

/** @param {Measurement} measurement */
function tableRow({ job, task, outcome }) {
    const { median, low, high } = outcome.notes;
    const count = outcome.samples.length;
    const own =
        outcome.status === "ok"
            ? element(
                  "td",
                  {},
                  `${figures(median)} ${job.unit}`,
                  small(
                      `verified; ${count > 1 ? `${figures(low)} to ${figures(high)} in ${count} samples` : "1 sample"}`,
                  ),
              )
            : element(
                  "td",
                  { className: "failed" },
                  STATUS_WORDS[outcome.status],
                  small(outcome.reason),
              );
    const [best] = publishedOf(task);
    return element(
        "tr",
        {},
        element("th", { scope: "row" }, task.title),
        own,
        element(
            "td",
            {},
            ...(best ? [`${figures(best.rate)} ${job.unit}`, small(best.name)] : ["none"]),
        ),
    );
}

/** @param {Measurement} measurement */
function chart({ job, task, outcome }) {
    const { name = "", isSoftware = false } = outcome.adapter || {};
    const own = {
        name: `This browser: ${name}${isSoftware ? ", on the CPU" : ""}`,
        kernel: "portable",
        rate: Number(outcome.notes.median),
    };
    const entries = [own, ...publishedOf(task)];
    const most = Math.max(...entries.map((entry) => entry.rate));
    const rows = entries.map((entry) => {
        const bar = element("div", { className: entry === own ? "bar own" : "bar" });
        bar.style.width = `${(100 * entry.rate) / most}%`;
        return element(
            "div",
            { className: "entry" },
            element("span", {}, `${entry.name} (${entry.kernel})`),
            element("b", {}, figures(entry.rate)),
            bar,
        );
    });
    return element(
        "figure",
        {},
        element("figcaption", {}, task.title, small(`${job.unit}: ${job.unit_meaning}`)),
        ...rows,
    );
}

/** @param {HTMLElement} rows @param {HTMLElement} charts @param {Measurement[]} measurements */
function showResults(rows, charts, measurements) {
    rows.replaceChildren(...measurements.map(tableRow));
    charts.replaceChildren(...measurements.filter(({ outcome }) => outcome.status === "ok").map(chart));
}
