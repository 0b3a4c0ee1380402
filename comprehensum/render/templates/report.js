"use strict";
// Sentences are already wrapped in elements, so no offset is used here, and text is only ever set as text.
const facts = JSON.parse(document.getElementById("facts").textContent);
const [overview, sources, detail] = ["overview", "sources", "detail"].map((id) => document.getElementById(id));
const order = [...sources.querySelectorAll(".sentence")].filter((sentence) => sentence.id in facts);
for (const sentence of order) {
  sentence.setAttribute("role", "button");
  sentence.tabIndex = -1;
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function paint(id, name) {
  for (const each of [document.getElementById(id), ...overview.querySelectorAll(`a[href="#${id}"]`)]) {
    each.classList.add(name);
  }
}

function clear() {
  for (const each of document.querySelectorAll(".selected, .needed")) each.classList.remove("selected", "needed");
}

function select(sentence) {
  clear();
  const { place, rows, needs } = facts[sentence.id];
  paint(sentence.id, "selected");
  const list = rows.flatMap(([label, text]) => [element("dt", label), element("dd", element("bdi", text))]);
  if (needs.length) list.push(element("dt", "Needs sentence"));
  for (const [needed, why] of needs) {
    const links = needed.flatMap(([id, number]) => {
      paint(id, "needed");
      return [Object.assign(element("a", number), { href: `#${id}` }), " "];
    });
    list.push(element("dd", ...links, why));
  }
  detail.querySelector("h2").textContent = place;
  detail.querySelector("dl").replaceChildren(...list);
  detail.hidden = false;
}

function open(link) {
  const target = document.getElementById(link.getAttribute("href").slice(1));
  if (target.id in facts) {
    select(target);
    if (overview.contains(link)) document.body.classList.add("sheet");
  }
  target.scrollIntoView({ block: target.matches("article") ? "start" : "center" });
  if (target.id in facts && overview.contains(link)) link.scrollIntoView({ block: "nearest" });
}

function close() {
  clear();
  detail.hidden = true;
  document.body.classList.remove("sheet");
}

// The arrow keys move through the text from inside it, and through the summary from anywhere else.
function step(by) {
  const inText = sources.contains(document.activeElement);
  const all = inText ? order : [...overview.querySelectorAll(".quote")];
  const at = all.findIndex((each) => each.classList.contains("selected"));
  const next = all[at < 0 ? 0 : at + by];
  if (!next) return;
  next.focus({ preventScroll: true });
  if (!inText) return open(next);
  select(next);
  next.scrollIntoView({ block: "center" });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const sentence = event.target.closest(".sentence[role]");
  if (link) {
    event.preventDefault();
    open(link);
  } else if (sentence) {
    select(sentence);
    if (sentence.getBoundingClientRect().bottom > detail.getBoundingClientRect().top) {
      sentence.scrollIntoView({ block: "center" });
    }
  } else if (event.target.closest("button")) {
    close();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (event.key === "Escape") close();
  if (by) {
    event.preventDefault();
    step(by);
  }
});
