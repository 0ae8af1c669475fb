// Opens a page in Chromium, as a user would, and prints what it shows.
//
//   node browse.mjs PAGE STEP...
//
// key=NAME presses a key, type=TEXT types, click=SELECTOR clicks, text=SELECTOR prints the text of
// each match, focus prints what has the focus, and shot=FILE takes a picture. An exception in the
// page, a dialog, a breach of its policy or a request for anything but the page is a failure.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [path, ...steps] = process.argv.slice(2);
const url = pathToFileURL(path).href;
const profile = mkdtempSync(join(tmpdir(), "atomcheck-chromium-"));
const flags = [
  "--headless",
  "--disable-gpu",
  "--remote-debugging-pipe",
  `--user-data-dir=${profile}`,
  // Chromium itself must stay off the network too.
  "--disable-background-networking",
  "--disable-component-update",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  // It does not start as root otherwise, which is what a CI container is.
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];
const browser = spawn("chromium", flags, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
const closed = new Promise((resolve) => browser.on("close", resolve));

const replies = [];
const faults = [];
let onLoad;
let buffered = "";
browser.stdio[4].setEncoding("utf8").on("data", (chunk) => {
  const messages = (buffered + chunk).split("\0");
  buffered = messages.pop();
  for (const { id, result, error, method, params } of messages.map((text) => JSON.parse(text))) {
    if (error) faults.push(error.message);
    if (id !== undefined) replies[id](result);
    if (method === "Page.loadEventFired") onLoad?.();
    if (method === "Runtime.exceptionThrown") faults.push(params.exceptionDetails.exception.description);
    if (method === "Log.entryAdded") faults.push(params.entry.text);
    if (method === "Network.requestWillBeSent" && params.request.url !== url) faults.push(params.request.url);
    if (method === "Page.javascriptDialogOpening") {
      faults.push("a dialog opened");
      send("Page.handleJavaScriptDialog", { accept: false });
    }
  }
});

let sessionId;
function send(method, params = {}) {
  return new Promise((resolve) => {
    browser.stdio[3].write(`${JSON.stringify({ id: replies.push(resolve) - 1, method, params, sessionId })}\0`);
  });
}

/** Runs the function in the page. */
async function inPage(action, argument) {
  const expression = `(${action})(${JSON.stringify(argument)})`;
  const { result, exceptionDetails } = await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
  if (exceptionDetails) faults.push(exceptionDetails.exception.description);
  return result.value;
}

/** Waits until every pane is filled and the page is painted. */
const settle = () =>
  inPage(async () => {
    do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    while (document.querySelector("pre:empty"));
  });

const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, " ": 32, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 };
async function press(key) {
  const event = { key, windowsVirtualKeyCode: KEY_CODES[key] };
  const text = key === "Enter" ? "\r" : key.length === 1 ? key : undefined;
  await send("Input.dispatchKeyEvent", { type: "keyDown", text, ...event });
  await send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
}

const ACTIONS = {
  key: press,
  async type(text) {
    for (const key of text) await press(key);
  },
  async click(selector) {
    const { x, y } = await inPage((wanted) => document.querySelector(wanted).getBoundingClientRect().toJSON(), selector);
    for (const type of ["mousePressed", "mouseReleased"]) {
      await send("Input.dispatchMouseEvent", { type, x: x + 5, y: y + 5, button: "left", clickCount: 1 });
    }
  },
  async text(selector) {
    const texts = await inPage((wanted) => [...document.querySelectorAll(wanted)].map((match) => match.innerText), selector);
    console.log(`${selector}: ${texts.map((text) => text.replace(/\s+/g, " ").trim()).join(" | ")}`);
  },
  async focus() {
    console.log(`focus: ${await inPage(() => document.activeElement.id || document.activeElement.localName)}`);
  },
  async shot(file) {
    writeFileSync(file, Buffer.from((await send("Page.captureScreenshot")).data, "base64"));
  },
};

const limit = setTimeout(() => {
  faults.push("no answer within two minutes");
  browser.kill();
}, 120_000);
closed.then(() => {
  clearTimeout(limit);
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  for (const fault of faults) console.error(`fault: ${fault}`);
  process.exit(faults.length ? 1 : 0);
});

const { targetId } = await send("Target.createTarget", { url: "about:blank" });
({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
for (const domain of ["Page", "Runtime", "Log", "Network", "Performance"]) await send(`${domain}.enable`);
await send("Emulation.setDeviceMetricsOverride", { width: 1440, height: 900, deviceScaleFactor: 1, mobile: false });
await new Promise((resolve) => {
  onLoad = resolve;
  send("Page.navigate", { url });
});
await settle();
const elapsed = await inPage(() => performance.now());
const cpu = (await send("Performance.getMetrics")).metrics.find(({ name }) => name === "ProcessTime").value;
console.log(`opened in ${Math.round(elapsed)} ms, with ${Math.round(1000 * cpu)} ms of the page's CPU time`);
for (const step of steps) {
  const [, action, argument] = step.match(/^(\w+)=?(.*)$/s);
  await ACTIONS[action](argument);
  await settle();
}
sessionId = undefined;
send("Browser.close");
