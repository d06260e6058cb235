// Saves a drawing as it looks on the page, as a file that needs no style sheet.

import { download } from "./files";

const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "paint-order",
  "opacity",
];
const TEXT = ["font-family", "font-size", "font-weight", "font-style", "text-anchor", "dominant-baseline"];

export function saveSvg(name: string, drawing: SVGSVGElement) {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll("*")];
  // Slides are mostly light, so the file is too, whatever the page's theme.
  drawing.style.colorScheme = "light";
  [drawing, ...drawing.querySelectorAll("*")].forEach((original, index) => {
    const style = getComputedStyle(original);
    const properties = original instanceof SVGTextContentElement ? [...PAINT, ...TEXT] : PAINT;
    for (const property of properties)
      copies[index]?.setAttribute(property, style.getPropertyValue(property));
    for (const attribute of ["class", "style", "tabindex"]) copies[index]?.removeAttribute(attribute);
  });
  drawing.style.colorScheme = "";
  // The file has the drawing's own size, whatever the zoom and the text size.
  const { width, height } = drawing.viewBox.baseVal;
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  download(name, new XMLSerializer().serializeToString(copy));
}
