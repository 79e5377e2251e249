// Adds the list of sections, and opens every fold for printing. The page is whole without scripts.
"use strict";

for (const heading of document.querySelectorAll("h2")) {
    heading.id = heading.textContent.split(" ")[0].toLowerCase();
    const link = document.createElement("a");
    link.href = `#${heading.id}`;
    link.textContent = heading.textContent;
    document.querySelector("nav").append(link);
}

addEventListener("beforeprint", () => {
    const closed = document.querySelectorAll("details:not([open])");
    for (const fold of closed) fold.open = true;
    addEventListener("afterprint", () => {
        for (const fold of closed) fold.open = false;
    }, { once: true });
});
