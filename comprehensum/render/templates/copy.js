// The browser's own copy would hold links to the sender's disk, and no list of sources.
const FEW_WORDS = 3;

function selectedIn(node) {
  const selection = getSelection();
  return Array.from({ length: selection.rangeCount }, (_, at) => {
    const [range, whole] = [selection.getRangeAt(at).cloneRange(), new Range()];
    if (!range.intersectsNode(node)) return "";
    whole.selectNodeContents(node);
    if (range.compareBoundaryPoints(Range.START_TO_START, whole) < 0) range.setStart(node, 0);
    if (range.compareBoundaryPoints(Range.END_TO_END, whole) > 0) range.setEnd(node, node.childNodes.length);
    return String(range);
  }).join("").trim();
}

function listOf(section, isWanted) {
  const items = [...overview.querySelectorAll(`#${section} li`)].filter(isWanted);
  const lines = items.map((item) => item.dataset.bullet + item.querySelector("bdi").textContent);
  return lines.length ? [[overview.querySelector(`#${section} h2`).textContent, ...lines]] : [];
}

// Paragraphs, each a list of lines. A word or a name is copied as it is.
function copied() {
  const claims = quotes.filter((quote) => quote.dataset.source);
  const parts = claims.map((quote) => [quote, selectedIn(quote.querySelector(".words"))]).filter(([, text]) => text);
  const isBrief = ([quote, text]) =>
    text.split(/\s+/).length <= FEW_WORDS && text.length < quote.querySelector(".words").textContent.length / 2;
  if (!parts.length || (parts.length === 1 && isBrief(parts[0]))) return String(getSelection()).split("\n\n").map((text) => text.split("\n"));
  const paragraphs = new Map();
  for (const [quote, text] of parts) {
    if (!paragraphs.has(quote.parentNode)) paragraphs.set(quote.parentNode, []);
    paragraphs.get(quote.parentNode).push(text + quote.querySelector(".badge").textContent);
  }
  const cited = new Set(parts.map(([quote]) => quote.dataset.source));
  return [
    ...[...overview.querySelectorAll(".doubt, .update")].map((line) => [line.textContent]),
    ...[...paragraphs.values()].map((texts) => [texts.join(" ")]),
    ...listOf("references", (item) => cited.has(item.dataset.source)),
    ...listOf("uncited", () => parts.length === claims.length),
  ];
}

document.addEventListener("copy", (event) => {
  if (!String(getSelection())) return;
  const blocks = copied();
  const rich = blocks.map((lines) => element("p", ...lines.flatMap((line) => [element("br"), line]).slice(1)));
  event.clipboardData.setData("text/plain", blocks.map((lines) => lines.join("\n")).join("\n\n"));
  event.clipboardData.setData("text/html", element("div", ...rich).innerHTML);
  event.preventDefault();
});

const copyButton = document.getElementById("copy");
if (copyButton) {
  copyButton.hidden = false;
  copyButton.addEventListener("click", () => {
    // Unlike navigator.clipboard, this needs neither a permission nor a secure page.
    getSelection().selectAllChildren(overview.querySelector("#summary .prose"));
    const isDone = document.execCommand("copy");
    if (isDone) getSelection().removeAllRanges();
    copyButton.textContent = isDone ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (copyButton.textContent = "Copy"), 2000);
  });
}
