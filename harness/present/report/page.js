// Adds the list of sections, sorting, and titles for a phone's cards. The page is whole without it.
"use strict";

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
        return { row, key, isMissing: Number.isNaN(key) || key === "–" };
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

for (const header of document.querySelectorAll("th")) {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    header.append(button);
    header.addEventListener("click", () => sortBy(header));
}

// The folded lists are too long for cards, and four columns fit as they are.
for (const table of document.querySelectorAll("body > .table > table")) {
    if (table.rows[0].cells.length <= 4) continue;
    table.classList.add("cards");
    for (const cell of table.querySelectorAll("td")) {
        cell.dataset.title = table.rows[0].cells[cell.cellIndex].textContent;
        cell.classList.toggle("missing", cell.textContent === "–");
    }
}

for (const heading of document.querySelectorAll("h2")) {
    heading.id = heading.textContent.toLowerCase();
    const link = document.createElement("a");
    link.href = `#${heading.id}`;
    link.textContent = heading.textContent;
    document.querySelector("nav").append(link);
}
