// In a room, the page sends the games that are played. Play goes on while it cannot.
const FOR_GOOD = [400, 404, 413]; // statuses after which sending it again is of no use
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// The room's own page has joined, and left the id and its token here.
export async function joinedRoom() {
  if (!new URLSearchParams(location.search).has("room")) return null;
  let member = null;
  try {
    member = JSON.parse(sessionStorage.getItem("olgame-room") ?? localStorage.getItem("olgame-room"));
  } catch {
    // It is asked for again.
  }
  if (!member?.student) return backToJoining();
  const about = await (await fetch("/api/room")).json();
  const pack = new Uint8Array(await (await fetch("/api/pack")).arrayBuffer());
  const body = JSON.stringify({ student: member.student, token: member.token });
  const { games } = await (await fetch("/api/join", { method: "POST", body })).json();
  if (!games) return backToJoining(); // the id was freed, and is someone else's now
  return { ...member, packName: about.name, pack, games };
}

function backToJoining() {
  location.replace("/");
  return new Promise(() => {});
}

export class RoomLink {
  constructor({ token }, send, warn) {
    Object.assign(this, { token, send, warn, waiting: new Map(), number: 0, inGame: false });
    this.focus = Number(sessionStorage.getItem("olgame-focus"));
    addEventListener("beforeunload", (event) => this.waiting.size && event.preventDefault());
    this.listen();
  }

  async ask(path, body) {
    const response = await fetch(`/api/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${this.token}` },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(body ? 5000 : 30_000),
    });
    return [response.status, await response.json()];
  }

  async queue(game) {
    this.waiting.set(game.exercise, game);
    if (this.sending) return;
    this.sending = true;
    while (this.waiting.size) {
      const [next] = this.waiting.values();
      this.number = Math.max(this.number + 1, Date.now());
      const [status, answer] = await this.ask("moves", { ...next, number: this.number })
        .catch(() => [0, { error: "the room cannot be reached" }]);
      this.number = Math.max(this.number, answer.number ?? 0); // a clock went back
      if (status === 200 || FOR_GOOD.includes(status)) {
        if (this.waiting.get(next.exercise) === next) this.waiting.delete(next.exercise);
        this.trouble(answer.error && `The room refused a game: ${answer.error}.`);
      } else {
        const advice = [401, 410].includes(status) ? "Your games are kept here: reload to join again." : "Play on, and it will catch up.";
        if (![409, 429].includes(status)) this.trouble(`Not sent yet: ${answer.error}. ${advice}`);
        await pause(2000);
      }
    }
    this.sending = false;
  }

  trouble(text = "") {
    if (text !== (this.told ?? "")) this.warn(text);
    this.told = text;
  }

  async listen() {
    for (let seen = ""; ; ) {
      const [status, answer] = await this.ask(`me?seen=${seen}`).catch(() => [0]);
      if (status !== 200) {
        await pause(3000);
        continue;
      }
      seen = answer.news;
      if (answer.focus[0] !== this.focus) this.send("focus", { exercise: answer.focus[1] });
      sessionStorage.setItem("olgame-focus", (this.focus = answer.focus[0]));
      const inGame = ["voting", "locked"].includes(answer.game?.stage);
      document.querySelector("#class-game").hidden = !inGame;
    }
  }
}
