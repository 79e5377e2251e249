// Makes tables sort, filter, and turn into cards where their columns do not fit.
"use strict";

const FILTERED_ROWS_MIN = 12;
const EMPTY = "–";
const collator = new Intl.Collator("en", { numeric: true });

// Numbers first sort downwards and texts upwards. Cells without a value always come last.
function sortBy(header) {
    const isNumber = header.classList.contains("number");
    const previous = header.getAttribute("aria-sort");
    const isAscending = previous ? previous === "descending" : !isNumber;
    const body = header.closest("table").tBodies[0];

    const rows = Array.from(body.rows, (row) => {
        const cell = row.cells[header.cellIndex];
        const key = isNumber ? parseFloat(cell.dataset.key) : cell.textContent;
        return { row, key, isMissing: Number.isNaN(key) || key === EMPTY };
    });
    const compare = isNumber ? (a, b) => a - b : collator.compare;
    rows.sort((a, b) => a.isMissing || b.isMissing
        ? a.isMissing - b.isMissing
        : compare(a.key, b.key) * (isAscending ? 1 : -1));

    body.replaceChildren();
    for (const { row } of rows) body.append(row);
    for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", isAscending ? "ascending" : "descending");
}

function addSorting(table) {
    for (const header of table.tHead.rows[0].cells) {
        const button = document.createElement("button");
        button.append(...header.childNodes);
        header.append(button);
        header.addEventListener("click", () => sortBy(header));
    }
}

// A row must hold every word, in any case. 5478 finds 5,478.
function addFilter(table) {
    const plain = (text) => text.toLowerCase().replace(/,(?=\d{3})/g, "");
    const rows = Array.from(table.tBodies[0].rows);
    const input = Object.assign(document.createElement("input"), {
        type: "search", placeholder: "Filter rows", ariaLabel: "Filter rows",
    });
    const count = document.createElement("output");
    input.addEventListener("input", () => {
        const words = plain(input.value).match(/\S+/g) || [];
        for (const row of rows) {
            const text = plain(Array.from(row.cells, (cell) => cell.textContent).join(" "));
            row.hidden = !words.every((word) => text.includes(word));
        }
        const shown = rows.filter((row) => !row.hidden).length;
        count.value = words.length ? `${shown} of ${rows.length} rows match “${input.value}”` : "";
    });
    const filter = Object.assign(document.createElement("div"), { className: "filter" });
    filter.append(input, count);
    table.before(filter);
}

// A card is headed by its row's first text, and names each of its other cells.
function prepareCards(table) {
    const headers = Array.from(table.tHead.rows[0].cells);
    const titles = headers.map((header) => header.textContent);
    const name = headers.findIndex((header) => !header.classList.contains("number"));
    for (const row of table.tBodies[0].rows) {
        Array.from(row.cells).forEach((cell, column) => {
            cell.dataset.title = titles[column];
            cell.classList.toggle("name", column === name);
            cell.classList.toggle("missing", cell.textContent === EMPTY);
        });
    }
}

function fit(table) {
    table.classList.remove("cards");
    if (table.offsetWidth <= table.parentNode.clientWidth) return;
    if (!table.querySelector(".name")) prepareCards(table);
    table.classList.add("cards");
}

// A folded table is laid out only once it is opened.
function fitOpenTables() {
    for (const table of document.querySelectorAll("table")) {
        if (!table.closest("details:not([open])")) fit(table);
    }
}

for (const table of document.querySelectorAll("table")) {
    addSorting(table);
    if (table.tBodies[0].rows.length >= FILTERED_ROWS_MIN) addFilter(table);
    table.parentNode.classList.add("fitted");
}
for (const fold of document.querySelectorAll("details")) {
    fold.addEventListener("toggle", () => fold.open && fit(fold.querySelector("table")));
}

// A phone's window also changes its height, whenever it scrolls.
let fittedWidth = document.body.clientWidth;
addEventListener("resize", () => {
    if (fittedWidth !== document.body.clientWidth) fitOpenTables();
    fittedWidth = document.body.clientWidth;
});
fitOpenTables();
