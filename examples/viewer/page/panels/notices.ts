import { byId, element } from "../dom.ts";

/** What a notice is about. A topic's notices replace its earlier ones. */
type Topic = "level" | "settings" | "bake";

const shown = new Map<Topic, HTMLElement[]>();

/** Shows errors, and advice given as text, over the scene. With none it clears the topic. */
export function notify(topic: Topic, ...notices: unknown[]): void {
  shown.set(
    topic,
    notices.map((notice) => {
      const item = element("li", notice instanceof Error ? notice.message : String(notice));
      item.classList.toggle("error", typeof notice !== "string");
      return item;
    }),
  );
  byId("notices").replaceChildren(...[...shown.values()].flat());
}
