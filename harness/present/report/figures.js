// Gives each figure a twin for dark pages, and links that save it as SVG or PNG.
"use strict";

const SVG_PREFIX = "data:image/svg+xml,";
const PNG_PIXELS_PER_POINT = 4;
const DARK_PAGE = [0x14, 0x18, 0x1d];
const DARK_TEXT = [0xe6, 0xed, 0xf3];

function parseSvg(image) {
    const text = decodeURIComponent(image.src.slice(SVG_PREFIX.length));
    return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

function addressOf(svg) {
    return SVG_PREFIX + encodeURIComponent(new XMLSerializer().serializeToString(svg));
}

// From 0 to 1, or NaN for anything but a pure grey.
function greyLevel(colour) {
    const hex = /^#(..)\1\1$/.exec(colour);
    const rgb = /^rgb\((\d+),\1,\1\)$/.exec(colour.replace(/ /g, ""));
    const level = hex ? parseInt(hex[1], 16) : rgb ? rgb[1] : { black: 0, white: 255 }[colour];
    return level / 255;
}

// White becomes the page's colour and black its text's. Colours stay, so that they keep their meaning.
function darken(svg) {
    svg.setAttribute("fill", "black"); // what text has unless it says otherwise
    for (const attribute of ["fill", "stroke", "color"]) {
        for (const element of svg.ownerDocument.querySelectorAll(`[${attribute}]`)) {
            const level = greyLevel(element.getAttribute(attribute));
            if (Number.isNaN(level)) continue;
            const mixed = DARK_TEXT.map((text, i) => Math.round(text + (DARK_PAGE[i] - text) * level));
            element.setAttribute(attribute, `rgb(${mixed})`);
        }
    }
    return svg;
}

function addDarkTwin(image) {
    const twin = image.cloneNode();
    twin.src = addressOf(darken(parseSvg(image)));
    twin.classList.add("dark");
    image.classList.add("light");
    image.after(twin);
}

function linkTo(address, fileName, text) {
    return Object.assign(document.createElement("a"), {
        href: address, download: fileName, textContent: text,
    });
}

async function savePng(image, fileName) {
    const svg = parseSvg(image);
    const canvas = document.createElement("canvas");
    for (const side of ["width", "height"]) {
        canvas[side] = svg.viewBox.baseVal[side] * PNG_PIXELS_PER_POINT;
        svg.setAttribute(side, canvas[side]);
    }
    const sized = Object.assign(new Image(), { src: addressOf(svg) });
    await sized.decode();
    canvas.getContext("2d").drawImage(sized, 0, 0);
    linkTo(canvas.toDataURL(), fileName).click();
}

function addSaveLinks(figure) {
    const image = figure.querySelector("img");
    const name = figure.dataset.name;
    const png = Object.assign(document.createElement("button"), { textContent: "Save PNG" });
    png.addEventListener("click", () => savePng(image, `${name}.png`));
    const links = document.createElement("figcaption");
    links.append(linkTo(image.src, `${name}.svg`, "Save SVG"), png);
    figure.append(links);
}

for (const figure of document.querySelectorAll("figure")) addSaveLinks(figure);

// Most readers never need the twins, which take a while to make.
const darkScheme = matchMedia("(prefers-color-scheme: dark)");
function followScheme() {
    if (darkScheme.matches) document.querySelectorAll("img:not(.light, .dark)").forEach(addDarkTwin);
}
darkScheme.addEventListener("change", followScheme);
followScheme();
