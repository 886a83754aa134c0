// The app's keys as buttons, and a real field for typed answers. Only that raises a keyboard.
const $ = (selector) => document.querySelector(selector);

export class TouchBar {
  constructor(send) {
    this.send = send;
    this.field = $("#typing input");
    this.unechoed = []; // what has been sent, and not yet come back in the app's state
    this.field.oninput = () => {
      this.unechoed.push(this.field.value);
      send("typed", { text: this.field.value });
    };
    $("#typing").onsubmit = (event) => {
      event.preventDefault();
      this.press("enter");
      this.field.blur(); // so that the verdict can be seen
    };
  }

  press(key) {
    this.unechoed = [];
    this.send("key", { key });
  }

  show({ keys, typed }) {
    $("#typing").hidden = typed === null;
    if (!this.unechoed.length) this.field.value = typed ?? "";
    else if (typed === this.unechoed.at(-1) || typed === null) this.unechoed = [];

    const shown = JSON.stringify(keys);
    if (shown === this.shown) return;
    this.shown = shown;
    const button = ({ key, label }) =>
      Object.assign(document.createElement("button"), {
        textContent: label,
        onclick: () => this.press(key),
      });
    $("#pad").replaceChildren(...keys.filter((key) => key.pad).map(button));
    $("#actions").replaceChildren(...keys.filter((key) => !key.pad).map(button));
    $("#actions").scrollLeft = 0;
  }
}
