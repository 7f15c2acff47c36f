// The types that the pages' JSDoc may name. `npm run types` writes api.d.ts from the server's models.

import type { components, paths } from "./api";

type Method = "get" | "post" | "put" | "patch" | "delete";
type Operations = {
  [Path in keyof paths]: {
    [M in Method]: Path extends `/api/v1${infer Short}`
      ? paths[Path][M] extends { responses: unknown }
        ? { route: `${Uppercase<M>} ${Short}`; operation: paths[Path][M] }
        : never
      : never;
  }[Method];
}[keyof paths];
type Routes = { [Each in Operations as Each["route"]]: Each["operation"] };
type Content<R extends Route, Type extends string> = Routes[R] extends {
  responses: { 200: { content: Record<Type, infer Shape> } };
}
  ? Shape
  : null;
type Sendable<Query> = { [Key in keyof Query]: Query[Key] | null | "" };

declare global {
  /** Each model of a request or an answer, by its class's name: `Api["Game"]`. */
  type Api = components["schemas"];
  /** Such as "GET /games/{game}". */
  type Route = keyof Routes;
  type Answer<R extends Route> = Content<R, "application/json">;
  type Line<R extends Route> = Exclude<Content<R, "application/x-ndjson">, Api["Refusal"]>;
  /** `body` is sent as JSON, and `content` as it is. */
  type Question<R extends Route> = {
    path?: Routes[R]["parameters"]["path"];
    query?: Sendable<Routes[R]["parameters"]["query"]>;
    body?: Routes[R] extends { requestBody: { content: { "application/json": infer Body } } } ? Body : never;
    content?: Blob | string;
    signal?: AbortSignal;
  };

  /** What tells the server a position. */
  type AboutPosition = Omit<Api["CheckQuestion"], "move">;
  type Square = Api["Square"];
  type Cursor = Square & { across: boolean };

  /** What an address holds. Null and "" are left out. */
  type Values = Record<string, string | number | boolean | null | undefined>;
  /** One stay on a page. `signal` is aborted when it ends, and the two functions then do nothing. */
  type Visit = {
    params: Record<string, string | undefined>;
    options: Api["Options"];
    signal: AbortSignal;
    /** Put the page's state in the address. */
    remember(values: Values): void;
    /** The same as a new entry of the history, so that Back returns to the last one. */
    advance(values: Values): void;
  };

  type Child = Node | string | number | false | null | undefined | readonly Child[];
  type Attributes = {
    [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => unknown;
  } & Record<string, unknown>;
  type Tagged<Tag> = Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement;
  type Selected<Selector> = Selector extends `${infer Tag}.${string}` ? Tagged<Tag> : Tagged<Selector>;
}
