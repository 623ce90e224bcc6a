import { InputRule, type ChainedCommands, type Editor } from "@tiptap/core";
import { ListItem } from "@tiptap/extension-list";

export function makeChecklistItem(editor: Editor, chain: ChainedCommands, checked = false) {
  return (editor.isActive("listItem") ? chain : chain.toggleBulletList()).updateAttributes("listItem", { checked });
}

/** In Markdown any item may have a box, so a checklist is no list of its own. */
export const ChecklistItem = ListItem.extend({
  addAttributes: () => ({
    checked: {
      default: null,
      parseHTML: ({ dataset }) => (dataset.checked ? dataset.checked === "true" : null),
      renderHTML: ({ checked }) => ({ "data-checked": checked }),
    },
  }),

  addKeyboardShortcuts() {
    const checked = () => this.editor.getAttributes(this.name).checked;
    return {
      ...this.parent?.(),
      Enter: () => this.editor.commands.splitListItem(this.name, { checked: checked() === null ? null : false }),
      "Mod-Enter": () => checked() != null && this.editor.commands.updateAttributes(this.name, { checked: !checked() }),
    };
  },

  addInputRules() {
    return [
      new InputRule({
        find: /^\[([ x]?)\] $/,
        handler: ({ chain, range, match }) => {
          makeChecklistItem(this.editor, chain().deleteRange(range), match[1] === "x").run();
        },
      }),
    ];
  },

  addNodeView:
    () =>
    ({ node, view, getPos }) => {
      const dom = document.createElement("li");
      if (node.attrs.checked === null) return { dom, contentDOM: dom };
      const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: node.attrs.checked });
      box.ariaLabel = "Done";
      box.contentEditable = "false";
      box.onchange = () => view.dispatch(view.state.tr.setNodeAttribute(getPos() ?? 0, "checked", box.checked));
      const contentDOM = document.createElement("div");
      dom.dataset.checked = node.attrs.checked;
      dom.append(box, contentDOM);
      return { dom, contentDOM, stopEvent: (event) => event.target === box };
    },
});
