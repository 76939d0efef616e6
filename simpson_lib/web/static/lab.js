// The view of a lab: it reports what the reader does, and swaps in the frames that Python draws.

const READOUT = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });
const ARROWS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowDown: ["y", -1], ArrowUp: ["y", 1] };

/** The values that an event asks for. Only Python knows where a drag or a button leads. */
function foresee(state, { set, preset, reset, restore }, start, presets) {
  return { ...state, ...((reset || restore) && start), ...(set ?? restore ?? presets[preset]) };
}

/**
 * `ask` takes a request to Python and returns a promise of the reply. Returns a function that submits an event.
 * `onAct` hears of each event that the reader makes, beforehand, and `onChange` of each new view of the state.
 * Until Python first answers, frames are looked for in `stored`. The events still wait for Python, which has the last word.
 */
function mountLab(root, ask, { onAct = () => {}, onChange = () => {}, stored } = {}) {
  const start = JSON.parse(root.dataset.start);
  const presets = JSON.parse(root.dataset.presets);
  let state = start;
  let waiting = [];
  let inFlight = [];
  let isBusy = true;
  let previews = 0;
  const redraw = {};
  const isReady = () => "ready" in root.dataset;

  const announce = debounced(() => {
    root.querySelector(".sl-announcer").textContent = part(root, "sentence").textContent;
  }, 400);

  /** The state as far as it can be told without Python. */
  function view() {
    const pending = [...inFlight, ...waiting];
    let [foreseen, isExact] = [state, true];
    for (const event of pending.map(({ event }) => event ?? {})) {
      const { set, preset, reset, restore, move, press } = event;
      foreseen = foresee(foreseen, event, start, presets);
      if (move || press) isExact = false;
      else if (!set) isExact ||= Boolean(preset ?? reset ?? restore);
    }
    return { state: foreseen, isExact, pending };
  }

  // Events wait here while Python loads or draws. Of a run of like events only the last matters.
  function submit(event, key, isRough = false) {
    if (key && waiting.at(-1)?.key === key) waiting.pop();
    waiting.push({ event, key, isRough });
    const latest = view();
    if (!isReady() && event && !event.move && !event.press && !event.download) {
      showValues(latest.state);
      // The first frame is no longer about what the controls say.
      if (!key || key === "sync") root.classList.add("sl-stale");
    }
    if (!isReady() && stored && event && !event.download) preview(latest.pending);
    if (!isBusy) send();
    onChange(latest);
  }

  function act(event, key, isRough) {
    onAct(event);
    submit(event, key, isRough);
    root.dispatchEvent(new Event("sl-acted"));
  }

  async function preview(pending) {
    const turn = ++previews;
    const reply = await stored.reply(state, pending);
    if (turn !== previews || isReady()) return;
    draw(reply ?? {});
    if (!reply) return;
    showValues(reply.state);
    announce();
  }

  async function send() {
    [inFlight, waiting, isBusy] = [waiting, [], true];
    const events = inFlight.map(({ event }) => event).filter(Boolean);
    let answered;
    try {
      show(await ask({ state, start, events }));
      answered = state;
      if (events.length) announce();
    } catch (error) {
      say(root, `This lab could not run, so its picture will not change. ${error.message}`, true);
    }
    const hasMore = waiting.length;
    // What the reader entered goes with their next move, in a form that cannot fail in the same way.
    if (!answered) waiting = [{ event: { restore: view().state } }];
    [inFlight, isBusy] = [[], false];
    if (hasMore) send();
    onChange({ ...view(), answered });
  }

  function show(reply) {
    state = reply.state;
    // Python's first reply may be to an older state than the stored frame that is showing.
    const isOutdated = previews && !isReady() && waiting.length;
    root.dataset.ready = "";
    if (!isOutdated) draw(reply);
    for (const [name, text] of Object.entries(reply.files ?? {})) saveFile(name, text);
    say(root, reply.error, Boolean(reply.error));
    // A reply to an older event must not drag a control back from under the reader's hand.
    if (!waiting.length) showValues(state);
  }

  function draw({ parts, hidden }) {
    const focused = root.contains(document.activeElement) && document.activeElement.dataset.press;
    for (const [name, html] of Object.entries(parts ?? {})) (redraw[name] ??= retoucher(part(root, name)))(html);
    root.classList.toggle("sl-stale", !parts);
    for (const control of hidden ? root.querySelectorAll("[data-control]") : []) {
      control.toggleAttribute("hidden", hidden.includes(control.dataset.control));
    }
    if (focused) {
      // If the button has gone, the keyboard must still be somewhere in the lab.
      const places = [`[data-press="${CSS.escape(focused)}"]`, "[data-press]", ".sl-slider:not([hidden]) input", "[data-reset]"];
      places.map((place) => root.querySelector(place)).find(Boolean).focus({ preventScroll: true });
    }
    root.dispatchEvent(new Event("sl-drawn"));
  }

  function showValues(values) {
    for (const input of root.querySelectorAll("[name]")) showValue(input, values[input.name]);
  }

  const lastKey = () => view().pending.findLast(({ event }) => event)?.key;

  function showValue(input, value) {
    const typing = input === document.activeElement && ["number", "textarea"].includes(input.type);
    if (input.type === "radio") input.checked = input.value === value;
    else if (input.type === "checkbox") input.checked = String(value) === "true";
    else if (input.value !== String(value) && !(typing && lastKey() === input.name)) {
      input.value = value;
      showReadout(input);
    }
  }

  function showReadout(input) {
    if (input.type !== "range") return;
    input.parentNode.querySelector("[data-readout]").firstChild.data = READOUT.format(input.value).replace("-", "−");
  }

  const setting = (input) => ({ set: { [input.name]: input.type === "checkbox" ? input.checked : input.value } });

  root.addEventListener("submit", (event) => event.preventDefault());
  watchSliders(root);
  root.addEventListener("input", ({ target }) => {
    if (target.type !== "number" || target.value !== "") act(setting(target), target.name);
    showReadout(target);
  });
  let beforeTyping;
  root.addEventListener("focusin", ({ target }) => target.type === "number" && (beforeTyping = setting(target)));
  root.addEventListener("change", ({ target }) => {
    if (target.type !== "number") return;
    if (target.validity.valid) {
      if (target.value) beforeTyping = setting(target);
      return submit(null);
    }
    // The first digits of a number that is refused were not meant by themselves. Sending it again keeps the reason up.
    const refused = setting(target);
    for (const event of [beforeTyping, refused]) submit(event);
  });
  root.addEventListener("click", ({ target }) => {
    const pressed = target.closest("[data-press], [data-preset], [data-reset], [data-download]");
    const { press, preset, reset, download } = pressed?.dataset ?? {};
    if (press !== undefined) act({ press });
    else if (preset !== undefined) act({ preset });
    else if (reset !== undefined) act({ reset: true });
    else if (download !== undefined) act({ download: true });
  });
  root.addEventListener("keydown", (event) => {
    // JupyterLab and the site's theme would otherwise take the arrow keys for themselves.
    event.stopPropagation();
    if (event.target.matches("g[data-press]") && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      act({ press: event.target.dataset.press });
    }
  });
  watchHandles(root, act, (key) => view().pending.findLast((item) => item.key === key)?.event);

  // The first request waits for whatever the caller restores, and ends with moves made before this script ran.
  const early = changedInputs(root).map((input) => [setting(input), input.name]);
  queueMicrotask(() => {
    for (const move of early) act(...move);
    send();
  });
  return submit;
}

/** Hold back a slider's input until the finger on it proves to be sliding or tapping, and not scrolling the page. */
function watchSliders(root) {
  const SLOP = 8; // Pixels.
  let touch = null;
  function release() {
    const { slider, value } = touch;
    touch = null;
    if (slider.value !== value) slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const listen = (type, listener) => root.addEventListener(type, listener, { capture: true, passive: true });
  listen("pointerdown", ({ target, pointerType, x, y }) => {
    touch = pointerType === "touch" && target.type === "range" ? { slider: target, value: target.value, x, y } : null;
  });
  listen("input", (event) => {
    if (event.target !== touch?.slider) return;
    event.stopPropagation();
    if (touch.isScrolling) touch.slider.value = touch.value;
  });
  listen("pointermove", ({ x, y }) => touch && Math.abs(x - touch.x) > Math.max(SLOP, Math.abs(y - touch.y)) && release());
  listen("pointerup", () => touch && release());
  // The browser cancels the pointer when it takes the gesture for itself.
  listen("pointercancel", () => {
    if (touch) [touch.slider.value, touch.isScrolling] = [touch.value, true];
  });
  for (const type of ["touchend", "touchcancel"]) listen(type, () => (touch = null));
}

/** Turn drags and arrow keys on handles into moves, in the coordinates of the data. */
function watchHandles(root, submit, unanswered) {
  const keyOf = (handle) => `move ${handle.dataset.x} ${handle.dataset.y}`;
  const axesOf = (handle) =>
    ["x", "y"]
      .filter((axis) => handle.dataset[axis])
      .map((axis) => {
        const [now, step, pixel0, pixel1, value0, value1] = handle.dataset[`${axis}Scale`].split(" ").map(Number);
        const perPixel = (value1 - value0) / (pixel1 - pixel0);
        const limit = (value) => Math.max(Math.min(value0, value1), Math.min(value, Math.max(value0, value1)));
        return { axis, name: handle.dataset[axis], now, step: step * Math.sign(value1 - value0), perPixel, limit };
      });
  // A drag is rough: unlike a key press, it does not mind ending a few pixels off.
  const move = (key, axes, valueOf) =>
    submit({ move: Object.fromEntries(axes.map((each) => [each.name, each.limit(valueOf(each))])) }, key, Boolean(drag));

  const panels = part(root, "panels");
  let drag = null;
  panels.addEventListener("touchstart", (event) => event.target.closest(".sl-handle") && event.preventDefault(), {
    passive: false,
  });
  panels.addEventListener("pointerdown", (event) => {
    const handle = event.target.closest(".sl-handle");
    if (!handle) return;
    event.preventDefault();
    handle.focus({ preventScroll: true, focusVisible: false });
    panels.setPointerCapture(event.pointerId);
    const zoom = handle.ownerSVGElement.getScreenCTM().a;
    drag = { key: keyOf(handle), axes: axesOf(handle), zoom, x: event.x, y: event.y };
  });
  panels.addEventListener("pointermove", (event) => {
    if (!drag) return;
    move(drag.key, drag.axes, ({ axis, now, perPixel }) => now + ((event[axis] - drag[axis]) / drag.zoom) * perPixel);
  });
  panels.addEventListener("lostpointercapture", ({ target }) => target === panels && (drag = null));
  panels.addEventListener("keydown", (event) => {
    if (!event.target.matches(".sl-handle") || !ARROWS[event.key]) return;
    event.preventDefault();
    const [direction, sign] = ARROWS[event.key];
    const [key, axes] = [keyOf(event.target), axesOf(event.target)];
    const steps = (axis) => (axes.length === 1 || axis === direction ? sign * (event.shiftKey ? 5 : 1) : 0);
    move(key, axes, ({ axis, name, now, step }) => (unanswered(key)?.move[name] ?? now) + step * steps(axis));
  });
}
