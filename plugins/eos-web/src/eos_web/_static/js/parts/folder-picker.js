// Choose a folder of this machine without typing its path.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language/translate.js";
import { button } from "./buttons.js";
import { longList, openDialog } from "./page.js";

export async function pickFolder(startAt, onpick) {
  const list = (path) => api.get("archive/import/folders", { path });
  const place = h("div.stack");

  const entry = (label, picture, path) =>
    h(
      "li",
      button(label, async () => draw(await list(path)), { kind: "quiet", icon: picture }),
    );

  function draw({ path, parent, folders }) {
    const choose = () => {
      close();
      onpick(path);
    };
    const entries = [
      ...(parent ? [[t("The folder above"), "up", parent]] : []),
      ...folders.map((folder) => [folder.name, "folder", folder.path]),
    ];
    const chooser = button(t("Choose this folder"), choose, { kind: "primary" });
    fill(
      place,
      h("div.beside", h("code.command", path), chooser),
      longList("ul.folders", entries, (each) => entry(...each), 200),
    );
    chooser.focus();
  }

  const first = await list(startAt).catch(() => list(""));
  const close = openDialog(t("Choose a folder"), place);
  draw(first);
}
