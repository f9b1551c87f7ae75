// Steps through the referee's turn records. It knows no rule of any game.
// The records are described in stepper.py. Record 0 is the deal, and also names the players and the cards.
"use strict";

const LAYS = new Set(["up", "down", "pay"]);
const PLOT_COLUMNS = 600;
// With more cards than this, two hands sit below the table instead of facing each other.
const MOST_FACING = 60;
// The label of a won pile is as wide as four cards, and may leave three places empty at the end of a row.
const PILE_LABEL_ROOM = 7;
// Past this many letters, the earlier steps of a turn are told with a gap, so that they fit a telephone.
const MOST_RECALLED = 130;
const numbers = new Intl.NumberFormat(document.documentElement.lang);

// Strings become text nodes, so a name is never read as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const cardsOf = (hand) => (hand ? hand.split(" ") : []);

// The opening and the latest step always stay: the cards that decide a turn are in one of them.
function recalled(steps) {
  const [opening, ...later] = steps;
  while (later.length > 1 && [opening, ...later].join(" ").length > MOST_RECALLED) later.shift();
  return (later.length + 1 < steps.length ? [opening, "[…]", ...later] : steps).join(" ");
}

async function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// A step is kept under the end of the game's data, which is its checksum. A browser may forbid storage.
const storageKey = (root) => `bataille ${root.querySelector("script").textContent.slice(-16)}`;

function savedStep(root) {
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") return null;
  try {
    return JSON.parse(sessionStorage.getItem(storageKey(root)));
  } catch {
    return null;
  }
}

function saveStep(root, step) {
  try {
    sessionStorage.setItem(storageKey(root), JSON.stringify(step));
  } catch {
    // The page works without it.
  }
}

class Stepper {
  constructor(root, records) {
    this.root = root;
    this.records = records;
    this.dealt = records[0];
    this.last = records.length - 1;
    this.slider = root.querySelector("input");
    this.timer = null;
    this.faces = new Map();
    this.sizes = records.map((record) => record.hands.map((hand) => cardsOf(hand).length));
    const cards = this.sizes[0].reduce((sum, size) => sum + size);
    this.crowded = this.dealt.players.length > 2 || cards > MOST_FACING;
    root.classList.toggle("crowded", this.crowded);
    // The upper hand keeps room for its largest size, so that the table below it never moves.
    this.room = this.crowded ? 0 : this.sizes.reduce((most, [size]) => Math.max(most, size), 0);
    if (this.room && records.some((record) => record.piles?.[0])) this.room += PILE_LABEL_ROOM;
    this.drawPlot();
    this.listen();
    this.go(...(savedStep(root) ?? [0]));
  }

  // A moment is a turn, and how many of its cards are laid. One more than all means that they are taken.
  go(turn, laid = Infinity) {
    const left = { turn: this.turn, laid: this.laid };
    this.turn = Math.max(0, Math.min(turn, this.last));
    this.laid = Math.min(laid, this.records[this.turn].laid + 1);
    this.draw();
    this.tell(left);
    saveStep(this.root, [this.turn, this.laid]);
  }

  get taken() {
    return this.laid > this.records[this.turn].laid;
  }

  // The moment that a button leads to, or null if there is none.
  target(action) {
    const { turn, laid, taken, records, last } = this;
    switch (action) {
      case "next": return !taken ? [turn, laid + 1] : turn < last ? [turn + 1, records[turn + 1].opening] : null;
      case "back": return turn === 0 ? null : laid > records[turn].opening ? [turn, laid - 1] : [turn - 1];
      case "nextTurn": return taken ? (turn < last ? [turn + 1] : null) : [turn];
      case "backTurn": return turn === 0 ? null : [turn - 1];
      case "event": {
        const next = records.findIndex(({ event }, number) => (number === turn ? event > laid : number > turn && event));
        return next < 0 ? null : [next, records[next].event];
      }
      case "first": return [0];
      case "last": return [last];
      default: return [Number(this.button(action).dataset.to)];
    }
  }

  button(action) {
    return this.root.querySelector(`[data-do=${action}]`);
  }

  act(action) {
    if (action === "play") return this.setPlaying(this.timer === null);
    this.setPlaying(false);
    const moment = this.target(action);
    if (moment) this.go(...moment);
  }

  setPlaying(playing) {
    if (playing === (this.timer !== null)) return;
    const button = this.button("play");
    [button.textContent, button.dataset.other] = [button.dataset.other, button.textContent];
    clearTimeout(this.timer);
    this.timer = null;
    const tick = () => {
      this.timer = setTimeout(tick, this.root.querySelector("select").value);
      this.go(...(this.target("next") ?? [0]));
      if (!this.target("next")) this.setPlaying(false);
    };
    if (playing) tick();
  }

  listen() {
    const { root, slider } = this;
    const within = root.closest("details") ?? document;
    // A control that keeps the focus takes Space for itself, which only those who came by keyboard expect.
    const release = () => this.byKeyboard || root.focus({ preventScroll: true });
    within.addEventListener("pointerdown", () => (this.byKeyboard = false));
    root.querySelector("select").addEventListener("change", release);
    root.addEventListener("click", (event) => {
      const button = event.target.closest("[data-do]");
      if (!button) return;
      this.act(button.dataset.do);
      if (event.detail) release();
    });
    slider.addEventListener("input", () => {
      this.setPlaying(false);
      this.go(slider.valueAsNumber);
    });
    // Among other games, this one hears the keys only while it has the focus.
    within.addEventListener("keydown", (event) => {
      this.byKeyboard = true;
      const action = this.actionFor(event);
      if (!action) return;
      event.preventDefault();
      this.act(action);
    });
  }

  actionFor({ key, shiftKey, ctrlKey, metaKey, altKey, target }) {
    const ownKeys = target.matches?.(key === " " ? "select, summary, button" : "select");
    if (ctrlKey || metaKey || altKey || ownKeys) return null;
    const wholeTurn = shiftKey || target === this.slider;
    const lettered = [...this.root.querySelectorAll("[data-key]")];
    return {
      ArrowRight: wholeTurn ? "nextTurn" : "next",
      ArrowLeft: wholeTurn ? "backTurn" : "back",
      " ": "play",
      Home: "first",
      End: "last",
    }[key] ?? lettered.find((button) => button.dataset.key === key.toLowerCase())?.dataset.do;
  }

  // The moves up to the last card laid, with the slaps that it met.
  movesSoFar() {
    const { moves } = this.records[this.turn];
    let laid = 0;
    const stop = moves.findIndex(([, action]) => {
      if (laid === this.laid && (LAYS.has(action) || action === "shuffle" || action === "take")) return true;
      laid += LAYS.has(action);
    });
    return stop < 0 ? moves : moves.slice(0, stop);
  }

  // Between turns the hands are the record's own. Within one, they are the last record's less the moves.
  handsNow(moves) {
    const from = this.records[this.turn - !this.taken];
    const hands = from.hands.map(cardsOf);
    const piles = { ...from.piles };
    for (const [seat, action, cards] of this.taken ? [] : moves) {
      if (action === "shuffle") [hands[seat], piles[seat]] = [[...cards], 0];
      else if (action === "take") hands[seat].push(...cards);
      else hands[seat].splice(0, cards.length);
    }
    return [hands, piles];
  }

  draw() {
    const { root, turn, taken } = this;
    const record = this.records[turn];
    const moves = this.movesSoFar();
    const [hands, piles] = this.handsNow(moves);
    const seats = hands.map((hand, seat) => {
      const won = taken && seat === record.taker ? record.won : 0;
      return this.drawSeat(seat, hand, piles[seat] ?? 0, won);
    });
    root.querySelector(".seats").replaceChildren(...seats);
    const table = root.querySelector(".table");
    table.classList.add(this.dealt.onePile ? "pile" : "rows");
    table.classList.toggle("gone", taken);
    table.replaceChildren(...(this.dealt.onePile ? this.drawPile(moves, record) : this.drawRows(moves, record)));

    const { deal, turn: word, of } = root.dataset;
    root.querySelector("output").textContent = turn ? `${word} ${numbers.format(turn)} ${of}` : deal;
    this.slider.value = turn;
    for (const action of ["back", "next", "nextTurn", "event"]) {
      this.button(action)?.setAttribute("aria-disabled", !this.target(action));
    }
  }

  // Each step has its own news, after the turn so far. A screen reader hears that too only after a jump.
  tell(left) {
    const { root, turn, laid, taken } = this;
    const { news, opening } = this.records[turn];
    const own = news[laid - opening];
    const context = recalled(news.slice(0, laid - opening));
    const verdict = taken ? root.querySelector(`[data-verdict="${turn}"]`)?.textContent : "";
    const lines = verdict ? [["context", `${context} ${own}`], ["new", verdict]] : [["context", context], ["new", own]];
    root.querySelector(".commentary").replaceChildren(...lines.map(([look, text]) => element("span", look, text + " ")));
    root.classList.toggle("stepping", turn > 0);
    if (left.turn === undefined) return;
    const jumped = turn !== left.turn || Math.abs(laid - left.laid) > 1;
    root.querySelector(".announcer").textContent = [jumped && context, own, verdict].filter(Boolean).join(" ");
  }

  drawSeat(seat, hand, pile, won) {
    const cards = hand.map((name, place) => this.drawCard(name, place >= hand.length - won ? "won" : ""));
    const name = element("b", "name", this.dealt.players[seat]);
    const heading = element("p", "", this.drawBadge(seat, false), name, element("span", "size", hand.length));
    if (pile) cards.splice(-pile, 0, element("small", "", this.root.dataset.pile));
    const spare = seat === 0 ? this.room - hand.length - (pile ? 4 : 0) : 0;
    const blanks = Array.from({ length: spare }, () => element("i", ""));
    return element("div", "seat", heading, element("div", "fan", ...cards, ...blanks));
  }

  // In War, each seat that lays has its row.
  drawRows(moves, record) {
    const rows = [];
    for (const [seat, action, [name]] of moves.filter(([, action]) => LAYS.has(action))) {
      const player = element("span", "player", this.dealt.players[seat]);
      rows[seat] ??= element("div", "laid", this.drawBadge(seat, false), player);
      rows[seat].classList.toggle("taker", this.laid >= record.laid && seat === record.taker);
      rows[seat].append(this.drawCard(name, action));
    }
    return rows.filter(Boolean);
  }

  // In the Corse family the cards lie in the order laid. Burned cards make no pattern, so they lie apart.
  drawPile(moves, record) {
    const lays = moves.filter(([, action]) => LAYS.has(action));
    const pattern = record.notes?.[lays.length - 1]?.[1] ?? [];
    const pile = lays.map(([seat, action, [name]], index) => {
      const card = this.drawCard(name, pattern.includes(index) ? "pattern" : action);
      return element("div", "laid", this.drawBadge(seat), card, element("small", "", record.notes[index]?.[0] ?? ""));
    });
    const burned = [];
    for (const [seat, action, cards] of moves) {
      if (action === "slap") pile.push(element("div", "laid slap", this.drawBadge(seat), element("small", "", this.root.dataset.slap)));
      // A variant may take cards in mid-turn.
      for (const name of action === "take" && !this.taken ? cards : []) {
        pile.splice(pile.findIndex((laid) => laid.querySelector(".card").dataset.card === name), 1);
      }
      if (action === "burn") burned.push(element("span", "penalty", this.drawBadge(seat), ...cards.map((name) => this.drawCard(name, action))));
    }
    if (burned.length) pile.push(element("div", "burned", element("small", "", this.root.dataset.burn), ...burned));
    return pile;
  }

  // A badge that has no name beside it stands for the player's name.
  drawBadge(seat, alone = true) {
    const badge = element("span", "badge", seat + 1);
    badge.style.borderColor = this.dealt.colours[seat];
    const name = this.dealt.players[seat];
    return Object.assign(badge, alone ? { role: "img", ariaLabel: name, title: name } : { ariaHidden: "true" });
  }

  drawCard(name, look) {
    const { faceDown, inPattern } = this.root.dataset;
    const [label, markup] = look === "down" ? [faceDown, '<use href="#card_back"/>'] : this.dealt.cards[name];
    if (!this.faces.has(markup)) {
      const blank = element("span", "");
      blank.innerHTML = `<svg viewBox="0 0 60 84" aria-hidden="true">${markup}</svg>`;
      this.faces.set(markup, blank);
    }
    const card = this.faces.get(markup).cloneNode(true);
    const title = look === "pattern" ? `${label}, ${inPattern}` : label;
    Object.assign(card, { className: `card ${look}`, title, role: "img" });
    card.dataset.card = name;
    return card;
  }

  // Where turns outnumber the columns, each column runs from a hand's least size to its greatest.
  drawPlot() {
    const { sizes } = this;
    const top = sizes.reduce((most, each) => Math.max(most, ...each), 0) + 1;
    const bottom = sizes.reduce((least, each) => Math.min(least, ...each), top) - 1;
    const stride = Math.ceil(sizes.length / PLOT_COLUMNS);
    const lines = this.dealt.players.map((_, seat) => {
      const points = [];
      for (let turn = 0; turn <= this.last; turn += stride) {
        const column = sizes.slice(turn, turn + stride).map((each) => top - each[seat]);
        points.push(turn, Math.min(...column), turn, Math.max(...column));
      }
      return `<polyline points="${points}" stroke="${this.dealt.colours[seat]}" stroke-width="${seat % 2 ? 1.2 : 2.4}"/>`;
    });
    const cycle = (this.button("mesh") ?? this.button("cycle"))?.dataset.to;
    const shade = cycle ? `<rect x="${cycle}" width="${this.last - cycle}" height="${top}"/>` : "";
    const plot = this.root.querySelector(".plot svg");
    plot.setAttribute("viewBox", `0 0 ${this.last || 1} ${top - bottom}`);
    plot.innerHTML = shade + lines.join("");
  }
}

// A report holds many games, so each is unpacked only when it is unfolded.
function startSteppers(within) {
  for (const root of within.querySelectorAll(".stepper")) {
    const details = root.closest("details");
    const start = async () => {
      const stepper = new Stepper(root, await unpack(root.querySelector("script").textContent));
      details?.addEventListener("toggle", () => stepper.setPlaying(false));
      root.classList.add("ready");
    };
    if (!details) {
      start();
      continue;
    }
    details.addEventListener("toggle", start, { once: true });
    details.addEventListener("toggle", () => {
      if (!details.open) saveStep(root, null);
      else if (details.contains(document.activeElement)) {
        // With the focus left where it is, Space would fold the game away again.
        root.focus({ preventScroll: true });
        details.scrollIntoView();
      }
    });
    if (savedStep(root)) details.open = true;
  }
}

startSteppers(document);
