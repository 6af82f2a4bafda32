// Each peer as its documentation shows it, less the options that would request other addresses.
import { createRequire } from "node:module";

/** @type {(name: string) => any} */
const load = createRequire(import.meta.url);
const HTML = { "content-type": "text/html" };
const RULES = ["author", "date", "description", "image", "logo", "publisher", "title", "url"];

/**
 * @typedef {{author?: unknown, date?: unknown}} Fields
 * @typedef {{read: (url: string, body: Buffer) => Promise<Fields>, fetchAndRead?: (url: string) => Promise<unknown>}} Peer
 * @type {Record<string, () => Peer>}
 */
export const PEERS = {
  metascraper() {
    const scrape = load("metascraper")(RULES.map((rule) => load(`metascraper-${rule}`)()));
    return { read: (url, body) => scrape({ url, html: body.toString() }) };
  },
  "open-graph-scraper"() {
    const scrape = load("open-graph-scraper");
    return {
      async read(_, body) {
        const { result } = await scrape({ html: body.toString() });
        return { author: result.author ?? result.articleAuthor, date: result.articlePublishedTime ?? result.ogDate };
      },
    };
  },
  "link-preview-js"() {
    const { getPreviewFromContent } = load("link-preview-js");
    return { read: (url, body) => getPreviewFromContent({ url, headers: HTML, data: body.toString() }) };
  },
  "unfurl.js"() {
    const { unfurl } = load("unfurl.js");
    return {
      async read(url, body) {
        const answer = { status: 200, headers: new Headers(HTML), arrayBuffer: async () => body };
        const result = await unfurl(url, { oembed: false, fetch: async () => answer });
        const article = [result.open_graph?.articles].flat()[0];
        return { author: result.author ?? article?.author, date: article?.published_time };
      },
      fetchAndRead: (url) => unfurl(url, { oembed: false }),
    };
  },
};
