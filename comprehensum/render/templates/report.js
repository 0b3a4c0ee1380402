"use strict";
// Sentences are already wrapped in elements, so no offset is used here, and text is only ever set as text.
const facts = JSON.parse(document.getElementById("facts").textContent);
const [overview, sources, detail] = ["overview", "sources", "detail"].map((id) => document.getElementById(id));
const order = [...sources.querySelectorAll(".sentence")].filter((sentence) => sentence.id in facts);
for (const sentence of order) {
  sentence.setAttribute("role", "button");
  sentence.tabIndex = -1;
}
const quotes = [...overview.querySelectorAll(".quote")];
const isPhone = matchMedia("screen and (width < 56rem)");
// Where the reader was, in the summary or in the text. Focus goes back there when the details close.
let origin = null;
let last = null;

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

function light(step, name) {
  for (const each of overview.querySelectorAll("[data-step]")) each.classList.toggle(name, each.dataset.step === step);
}

function clear() {
  for (const each of document.querySelectorAll(".selected, .needed")) each.classList.remove("selected", "needed");
  light(null, "current");
}

function pointer(id, text) {
  paint(id, "needed");
  return Object.assign(element("a", text), { href: `#${id}` });
}

function quoteOf(sentence) {
  return quotes.find((quote) => quote.getAttribute("href") === `#${sentence?.id}`);
}

function select(sentence) {
  clear();
  last = sentence;
  const { place, rows, needs } = facts[sentence.id];
  paint(sentence.id, "selected");
  light(quoteOf(sentence)?.dataset.step, "current");
  const list = rows.flatMap(([label, text, id]) => [
    element("dt", label),
    element("dd", element("bdi", text), ...(id ? [" ", pointer(id, "show")] : [])),
  ]);
  if (needs.length) list.push(element("dt", "Needs sentence"));
  for (const [needed, why] of needs) {
    list.push(element("dd", ...needed.flatMap(([id, number]) => [pointer(id, number), " "]), why));
  }
  detail.querySelector("h2").textContent = place;
  detail.querySelector("dl").replaceChildren(...list);
  detail.hidden = false;
}

function open(link) {
  const target = document.getElementById(link.getAttribute("href").slice(1));
  const fromOverview = overview.contains(link);
  if (target.id in facts) {
    select(target);
    if (fromOverview) {
      // A dot of the picture leads to its paragraph as well.
      origin = (link.closest("svg") && quoteOf(target)) || link;
      raiseSheet();
    }
    (fromOverview ? origin : target).focus({ preventScroll: true });
  }
  target.scrollIntoView({ block: target.matches("article") ? "start" : "center" });
  if (target.id in facts && fromOverview) origin.scrollIntoView({ block: "nearest" });
}

// On a phone the sheet has an entry in the history, so that Back closes it and does not leave the page.
function raiseSheet() {
  document.body.classList.add("sheet");
  if (!isPhone.matches || history.state?.sheet) return;
  history.scrollRestoration = "manual";
  history.pushState({ sheet: true }, "");
}

function close() {
  const isLeft = detail.contains(document.activeElement) || (origin && !overview.contains(document.activeElement));
  clear();
  detail.hidden = true;
  document.body.classList.remove("sheet");
  if (isLeft) (origin ?? last)?.focus({ preventScroll: true });
  origin = null;
  if (history.state?.sheet) history.back();
}

// The arrow keys move through the text from inside it, and through the summary from anywhere else.
function step(by) {
  const inText = sources.contains(document.activeElement);
  const all = inText ? order : quotes;
  const at = all.indexOf(all.includes(document.activeElement) ? document.activeElement : inText ? last : quoteOf(last));
  const next = all[at < 0 ? 0 : at + by];
  if (!next) return;
  if (!inText) return open(next);
  next.focus({ preventScroll: true });
  select(next);
  next.scrollIntoView({ block: "center" });
}

if (history.state?.sheet) history.replaceState(null, "");
addEventListener("popstate", () => {
  if (history.state?.sheet) history.replaceState(null, "");
  close();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const sentence = event.target.closest(".sentence[role]");
  if (link) event.preventDefault();
  if (event.target.closest("#detail button")) return close();
  // A drag that selects some words ends in a click too.
  if (event.detail && String(getSelection()) && getSelection().containsNode(event.target, true)) return;
  if (link) {
    open(link);
  } else if (sentence) {
    if (!isPhone.matches) origin = null;
    select(sentence);
    if (sentence.getBoundingClientRect().bottom > detail.getBoundingClientRect().top) {
      sentence.scrollIntoView({ block: "center" });
    }
  }
});

overview.addEventListener("mouseover", (event) => light(event.target.closest(":not(.quote)[data-step]")?.dataset.step, "lit"));

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (event.key === "Escape") close();
  else if (by) step(by);
  else if (event.key === "Enter" && event.target.matches(".selected")) detail.focus();
  else if (event.key === "Enter" && event.target.matches(".sentence")) select(event.target);
  else return;
  event.preventDefault();
});
