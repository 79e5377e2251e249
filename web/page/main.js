// The controls, and the order of a run: a worker for each job, one after another.
/* global findAdapter, describeAdapter, resultFile, showChoices, showResults */
"use strict";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const sourceOf = (/** @type {string} */ id) => byId(id).textContent || "";
const say = (/** @type {string} */ text) => (byId("status").textContent = text);

/** @type {PageData} */
const pageData = JSON.parse(sourceOf("data"));
const workerUrl = URL.createObjectURL(
    new Blob([sourceOf("shared"), sourceOf("worker")], { type: "text/javascript" }),
);

/** @param {string} text */
function warn(text) {
    byId("warning").textContent = text;
    byId("warning").hidden = false;
}

class Run {
    /** @param {WebAssembly.Module} engine @param {AdapterFacts} adapter @param {Task[]} tasks */
    constructor(engine, adapter, tasks) {
        this.engine = engine;
        this.adapter = adapter;
        this.id = Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) =>
            byte.toString(16).padStart(2, "0"),
        ).join("");
        this.started = new Date().toISOString().replace(/\.\d+/, "");
        this.total = tasks.length;
        this.left = new Set(tasks);
        /** @type {Measurement[]} */
        this.measurements = [];
        /** @type {Worker | undefined} */
        this.worker = undefined;
        this.isOver = false;
    }

    get isComplete() {
        return this.left.size === 0;
    }

    /** Drops the task in hand, and goes on from it if the page can be seen. */
    proceed() {
        if (this.worker) this.worker.terminate();
        this.worker = undefined;
        const job = pageData.jobs.find(({ tasks }) => tasks.some((task) => this.left.has(task)));
        if (!job || this.isOver) this.end();
        else if (document.hidden)
            say("Paused: a browser slows a hidden tab, so this waits until it is shown.");
        else this.startJob(job);
    }

    /** @param {Job} job */
    startJob(job) {
        const tasksLeft = () => job.tasks.filter((task) => this.left.has(task));
        const worker = (this.worker = new Worker(workerUrl));
        /** @param {WorkerNews} news */
        const hear = (news) => {
            // A message may come before the event that says that the page is hidden.
            if (worker !== this.worker || document.hidden) return;
            const tasks = tasksLeft().filter((task) => !news.id || task.id === news.id);
            if ("stage" in news) {
                say(
                    `${this.measurements.length + 1} of ${this.total}, ${tasks[0].title}: ${news.stage}`,
                );
                return;
            }
            for (const task of tasks) {
                this.left.delete(task);
                this.measurements.push({ job, task, outcome: news.outcome });
            }
            this.show();
            if (tasksLeft().length === 0) this.proceed();
        };
        worker.onmessage = ({ data }) => hear(data);
        worker.onerror = ({ message }) =>
            hear({
                id: "",
                outcome: {
                    status: "error",
                    reason: message || "the page cannot start a worker",
                    notes: {},
                    samples: [],
                },
            });
        const lines = tasksLeft().map((task) => `task ${task.id} ${task.checksum || ""}\n`);
        /** @type {Order} */
        const order = {
            engine: this.engine,
            programs: pageData.programs,
            request: job.recipe + lines.join(""),
        };
        worker.postMessage(order);
    }

    show() {
        Object.assign(byId("progress"), {
            max: this.total,
            value: this.measurements.length,
            hidden: this.isOver,
        });
        byId("run").textContent = this.isOver ? "Run" : "Cancel";
        byId("results").hidden = this.measurements.length === 0;
        showResults(byId("rows"), byId("charts"), this.measurements);
    }

    end() {
        this.isOver = true;
        this.show();
        const verified = this.measurements.filter(({ outcome }) => outcome.status === "ok").length;
        say(`${this.isComplete ? "Done" : "Cancelled"}: ${verified} of ${this.total} verified.`);
    }
}

/** @param {Run} run */
function saveResults(run) {
    const machine = /** @type {HTMLInputElement} */ (byId("machine")).value.trim();
    const text = `${JSON.stringify(resultFile(pageData, run, machine), null, 2)}\n`;
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `swbench-${run.id}.json` }).click();
}

async function setUp() {
    const adapter = describeAdapter(await findAdapter());
    const engine = await WebAssembly.compile(
        Uint8Array.from(atob(sourceOf("engine")), (letter) => letter.charCodeAt(0)),
    );
    byId("adapter").textContent = adapter.name;
    if (adapter.isSoftware)
        warn(
            "This is a software adapter. It measures your CPU and not a GPU, and a run may take many minutes. " +
                "The results are marked so.",
        );
    const boxes = showChoices(byId("choices"), pageData.jobs, adapter.isSoftware);
    byId("controls").hidden = false;

    /** @type {Run | undefined} */
    let run;
    byId("run").onclick = () => {
        const tasks = [...boxes].filter(([, box]) => box.checked).map(([task]) => task);
        if (run && !run.isOver) {
            run.isOver = true;
        } else if (tasks.length === 0) {
            say("Choose something to run.");
            return;
        } else {
            run = new Run(engine, adapter, tasks);
            run.show();
            say("Starting");
        }
        run.proceed();
    };
    byId("save").onclick = () => run && saveResults(run);
    document.addEventListener("visibilitychange", () => run && !run.isOver && run.proceed());
}

setUp().catch((error) => {
    byId("adapter").textContent = "none";
    warn(`Nothing can be measured here: ${error.message}.`);
});
