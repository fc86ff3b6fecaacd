export type Child = Node | string;

/** Text only ever becomes text nodes: the page has no `innerHTML`. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** `id` lets the focus come back to it after a redraw. */
export const button = (id: string, label: string, onclick: () => void): HTMLButtonElement =>
  element('button', { id, onclick, className: 'link' }, label);
