// Steps through the referee's turn records. It knows no rule of any game.
// The records are described in stepper.py. Record 0 is the deal, and also names the players and the cards.
"use strict";

const LAYS = new Set(["up", "down", "pay"]);
const PLOT_COLUMNS = 600;
const numbers = new Intl.NumberFormat(document.documentElement.lang);

// Strings become text nodes, so a name is never read as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const cardsOf = (hand) => (hand ? hand.split(" ") : []);

async function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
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
    root.classList.toggle("crowded", this.dealt.players.length > 2);
    this.drawPlot();
    this.listen();
    this.go(0);
  }

  // A moment is a turn, and how many of its cards are laid. One more than all means that they are taken.
  go(turn, laid = Infinity) {
    this.turn = Math.max(0, Math.min(turn, this.last));
    this.laid = Math.min(laid, this.records[this.turn].laid + 1);
    this.draw();
  }

  get taken() {
    return this.laid > this.records[this.turn].laid;
  }

  // The moment that a button leads to, or null if there is none.
  target(action) {
    const { turn, laid, taken, records, last } = this;
    const opening = (number) => (number > 0 && number <= last ? [number, records[number].opening] : null);
    switch (action) {
      case "next": return taken ? opening(turn + 1) : [turn, laid + 1];
      case "back": return turn === 0 ? null : laid > records[turn].opening ? [turn, laid - 1] : [turn - 1];
      case "nextTurn": return taken ? (turn < last ? [turn + 1] : null) : [turn];
      case "backTurn": return turn === 0 ? null : [turn - 1];
      case "event": return opening(records.findIndex((record, number) => number > turn && record.event));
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
    root.addEventListener("click", (event) => {
      const button = event.target.closest("[data-do]");
      if (button) this.act(button.dataset.do);
    });
    slider.addEventListener("input", () => {
      this.setPlaying(false);
      this.go(slider.valueAsNumber);
    });
    // Among other games, this one hears the keys only while it has the focus.
    (root.closest("details") ?? document).addEventListener("keydown", (event) => {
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
      if (laid === this.laid && (LAYS.has(action) || action === "shuffle")) return true;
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
      else hands[seat].splice(0, cards.length);
    }
    return [hands, piles];
  }

  draw() {
    const { root, turn, laid, taken } = this;
    const record = this.records[turn];
    const moves = this.movesSoFar();
    const [hands, piles] = this.handsNow(moves);
    const seats = hands.map((hand, seat) => {
      const won = taken && seat === record.taker ? record.won : 0;
      return this.drawSeat(seat, hand, piles[seat] ?? 0, won);
    });
    root.querySelector(".seats").replaceChildren(...seats);
    this.drawTable(moves.filter(([, action]) => action !== "shuffle"), record);

    const said = record.cues.filter(([cue]) => cue <= laid);
    root.querySelector(".commentary").replaceChildren(
      ...said.map(([cue, text]) => element("span", cue === said.at(-1)[0] ? "new" : "", text + " ")),
    );
    const { deal, turn: word, of } = root.dataset;
    root.querySelector("output").textContent = turn ? `${word} ${numbers.format(turn)} ${of}` : deal;
    this.slider.value = turn;
    for (const action of ["back", "next", "nextTurn", "event"]) {
      this.button(action)?.setAttribute("aria-disabled", !this.target(action));
    }
  }

  drawSeat(seat, hand, pile, won) {
    const cards = hand.map((name, place) => this.drawCard(name, place >= hand.length - won ? "won" : ""));
    const name = element("b", "name", this.dealt.players[seat]);
    const heading = element("p", "", this.drawBadge(seat), name, element("span", "size", hand.length));
    if (pile) cards.splice(-pile, 0, element("small", "", this.root.dataset.pile));
    return element("div", "seat", heading, element("div", "fan", ...cards));
  }

  drawTable(moves, record) {
    const decided = this.laid >= record.laid;
    const table = this.root.querySelector(".table");
    table.classList.add(this.dealt.onePile ? "pile" : "rows");
    table.classList.toggle("gone", this.taken && record.taker !== null);
    const groups = [];
    moves.forEach(([seat, action, cards, caption], index) => {
      // On one pile each move stands alone, in order. Otherwise each seat has its row.
      const group = (groups[this.dealt.onePile ? index : seat] ??= element("div", "laid", this.drawBadge(seat)));
      group.classList.toggle("taker", decided && seat === record.taker && !this.dealt.onePile);
      group.classList.toggle("slap", action === "slap");
      group.append(...cards.map((name) => this.drawCard(name, action)));
      if (caption) group.append(element("small", "", caption));
    });
    table.replaceChildren(...groups.filter(Boolean));
  }

  drawBadge(seat) {
    const badge = element("span", "badge", seat + 1);
    badge.style.background = this.dealt.colours[seat];
    badge.title = this.dealt.players[seat];
    return badge;
  }

  drawCard(name, look) {
    const [label, face] = this.dealt.cards[name];
    const markup = look === "down" ? '<use href="#back"/>' : face;
    if (!this.faces.has(markup)) {
      const blank = element("span", "");
      blank.innerHTML = `<svg viewBox="0 0 60 84" aria-hidden="true">${markup}</svg>`;
      this.faces.set(markup, blank);
    }
    const card = this.faces.get(markup).cloneNode(true);
    Object.assign(card, { className: `card ${look}`, title: label, role: "img" });
    card.dataset.card = name;
    return card;
  }

  // Where turns outnumber the columns, each column runs from a hand's least size to its greatest.
  drawPlot() {
    const sizes = this.records.map((record) => record.hands.map((hand) => cardsOf(hand).length));
    const top = sizes.reduce((most, each) => Math.max(most, ...each), 0) + 1;
    const bottom = sizes.reduce((least, each) => Math.min(least, ...each), top) - 1;
    const stride = Math.ceil(sizes.length / PLOT_COLUMNS);
    const lines = this.dealt.players.map((_, seat) => {
      const points = [];
      for (let turn = 0; turn <= this.last; turn += stride) {
        const column = sizes.slice(turn, turn + stride).map((each) => top - each[seat]);
        points.push(turn, Math.min(...column), turn, Math.max(...column));
      }
      return `<polyline points="${points}" stroke="${this.dealt.colours[seat]}"/>`;
    });
    const cycle = this.button("cycle")?.dataset.to;
    const shade = cycle ? `<rect x="${cycle}" width="${this.last - cycle}" height="${top}"/>` : "";
    const plot = this.root.querySelector(".plot svg");
    plot.setAttribute("viewBox", `0 0 ${this.last || 1} ${top - bottom}`);
    plot.innerHTML = shade + lines.join("");
  }
}

// A report holds many games, so each is unpacked only when it is unfolded.
for (const root of document.querySelectorAll(".stepper")) {
  const fold = root.closest("details");
  const start = async () => {
    const stepper = new Stepper(root, await unpack(root.querySelector("script").textContent));
    fold?.addEventListener("toggle", () => stepper.setPlaying(false));
    root.classList.add("ready");
  };
  if (fold) fold.addEventListener("toggle", start, { once: true });
  else start();
}
