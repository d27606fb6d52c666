// Folds the nodes of an exported tree, and closes up the room that they leave.
"use strict";

const svg = document.querySelector("svg");
const stage = document.querySelector("main");
const size = Object.fromEntries(Object.entries(svg.dataset).map(([name, value]) => [name, Number(value)]));
const FAMILY_GAP = 0.25, MARGIN = 40, ZOOM_STEP = 1.25, READABLE_ZOOM = 0.7, LARGEST_FIT = 1.6;

// Parents come before their children, and siblings from left to right.
const nodes = [];
for (const element of svg.querySelectorAll(".node")) {
  const parent = nodes[element.dataset.parent];
  const node = {
    element, parent, children: [], row: parent ? parent.row + 1 : 0, x: 0,
    edge: document.getElementById(`edge${nodes.length}`),
    mark: document.getElementById(`mark${nodes.length}`),
    isMore: element.classList.contains("more"),
    isExtra: "extra" in element.dataset, // behind a "+27 more" card
    folded: false, inFull: false,
  };
  parent?.children.push(node);
  nodes.push(node);
  element.addEventListener("click", () => toggle(node));
}
const root = nodes[0];
let current = root, shown = [], zoom = 1, zoomIsChosen = false, box = { width: 1, height: 1 };

function shownChildren(node) {
  return node.folded ? [] : node.children.filter((child) => !(node.inFull ? child.isMore : child.isExtra));
}

// Packs each subtree against those to its left. Gives its left and right edges, row by row, from its root.
function pack(node) {
  const children = shownChildren(node), left = [], right = [];
  for (const child of children) {
    const edges = pack(child);
    const clearances = right.slice(0, edges.left.length).map((x, row) => x - edges.left[row] + 1 + (row ? FAMILY_GAP : 0));
    child.offset = Math.max(0, ...clearances);
    edges.left.forEach((x, row) => (left[row] ??= x + child.offset));
    edges.right.forEach((x, row) => (right[row] = x + child.offset));
  }
  const middle = children.length ? children.at(-1).offset / 2 : 0;
  for (const child of children) child.offset -= middle;
  return { left: [0, ...left.map((x) => x - middle)], right: [0, ...right.map((x) => x - middle)] };
}

function arrange() {
  const isAsExported = nodes.every((node) => !node.folded && !node.inFull);
  const rootX = size.left + (0.5 - Math.min(...pack(root).left)) * size.across;
  const visible = new Set([root]);
  for (const node of nodes) {
    if (visible.has(node)) shownChildren(node).forEach((child) => visible.add(child));
    for (const part of [node.element, node.edge, node.mark]) part?.setAttribute("display", visible.has(node) ? "inline" : "none");
    if (node.children.length) node.element.setAttribute("aria-expanded", !node.folded);
    if (!visible.has(node)) continue;
    node.x = isAsExported ? Number(node.element.dataset.x) : node.parent ? node.parent.x + node.offset * size.across : rootX;
    place(node);
  }
  shown = nodes.filter((node) => visible.has(node));
  const lastRow = Math.max(...shown.map((node) => node.row));
  svg.querySelectorAll(".row").forEach((label, row) => label.setAttribute("display", row > lastRow ? "none" : "inline"));
  box = {
    width: Math.max(...shown.map((node) => node.x)) + size.across / 2 + MARGIN,
    height: lastRow * size.down + size.height + 2 * MARGIN,
  };
  svg.setAttribute("viewBox", `0 ${size.top - MARGIN} ${box.width} ${box.height}`);
  setZoom(zoom);
}

function place(node) {
  const x = node.x, y = size.top + node.row * size.down;
  node.element.setAttribute("transform", `translate(${x},${y})`);
  if (!node.parent) return;
  const x0 = node.parent.x, y0 = y - size.down + size.foot, middle = (y0 + y) / 2;
  const bend = node.edge.getAttribute("d").includes("C") ? `C${x0},${middle} ${x},${middle} ` : "L";
  node.edge.setAttribute("d", `M${x0},${y0} ${bend}${x},${y}`);
  if (!node.mark) return;
  const along = Number(node.mark.dataset.along);
  const turn = "turns" in node.mark.dataset ? (Math.atan2(y - y0, x - x0) * 180) / Math.PI : 0;
  node.mark.setAttribute("transform", `translate(${x0 + (x - x0) * along},${y0 + (y - y0) * along}) rotate(${turn})`);
}

function setZoom(wanted) {
  zoom = Math.min(Math.max(wanted, 0.002), 6);
  svg.setAttribute("width", box.width * zoom);
  svg.setAttribute("height", box.height * zoom);
}

function fittingZoom() {
  return Math.min((stage.offsetWidth - 2) / box.width, (stage.offsetHeight - 2) / box.height, LARGEST_FIT);
}

function goTo(node, inline = "nearest") {
  if (!node) return;
  current.element.tabIndex = -1;
  current = node;
  node.element.tabIndex = 0;
  node.element.focus({ preventScroll: true });
  node.element.scrollIntoView({ block: "nearest", inline });
}

function toggle(node) {
  const before = node.element.getBoundingClientRect().left;
  if (node.isMore) node.parent.inFull = true;
  else if (node.children.length) node.folded = !node.folded;
  arrange();
  const kept = node.isMore ? node.parent.children.find((child) => child.isExtra) : node;
  stage.scrollLeft += kept.element.getBoundingClientRect().left - before; // it stays under the pointer
  goTo(kept);
}

function foldAll(folded) {
  for (const node of nodes) node.folded = folded && node !== root && node.children.length > 0;
  arrange();
  goTo(root, "center");
}

function across(step) {
  const row = shown.filter((node) => node.row === current.row);
  goTo(row[row.indexOf(current) + step]);
}

function down() {
  if (current.folded) toggle(current);
  else goTo(shownChildren(current)[0]);
}

function zoomTo(wanted) {
  zoomIsChosen = true;
  setZoom(wanted);
  goTo(current, "center");
}

const buttons = {
  unfold: () => foldAll(false),
  fold: () => foldAll(true),
  smaller: () => zoomTo(zoom / ZOOM_STEP),
  larger: () => zoomTo(zoom * ZOOM_STEP),
  fit: () => zoomTo(fittingZoom()),
};
for (const [id, action] of Object.entries(buttons)) document.getElementById(id).addEventListener("click", action);

const keys = {
  arrowleft: () => across(-1),
  arrowright: () => across(1),
  arrowup: () => goTo(current.parent),
  arrowdown: down,
  home: () => goTo(root),
  enter: () => toggle(current),
  " ": () => toggle(current),
  u: buttons.unfold, c: buttons.fold, f: buttons.fit, "-": buttons.smaller, "+": buttons.larger, "=": buttons.larger,
};
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const pressesButton = event.target instanceof HTMLButtonElement && (key === "enter" || key === " ");
  if (!keys[key] || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[key]();
});

function fitReadably() {
  if (zoomIsChosen) return;
  setZoom(Math.max(fittingZoom(), READABLE_ZOOM));
  current.element.scrollIntoView({ block: "nearest", inline: "center" });
}

arrange();
fitReadably();
addEventListener("resize", fitReadably);
