// The server's types, as the scripts name them. `npm run types` writes schema.d.ts from the
// OpenAPI description, so a script that reads a renamed field fails the check.

declare namespace Api {
  type Schemas = import("./schema").components["schemas"];
  type Paths = import("./schema").paths;

  type ActionForm = Omit<Schemas["ActionForm"], "fields"> & { fields: Field[] };
  type Clause = Schemas["Clause"];
  type Countdown = Schemas["Countdown"];
  type Declaration = Schemas["Declaration"];
  type Dialogue = Schemas["Dialogue"];
  type Entry = Schemas["Entry"];
  type Fault = Schemas["Fault"];
  type GMView = Schemas["GMView"];
  type Invitation = Schemas["Invitation"];
  type Line = Schemas["Line"];
  type Listing = Schemas["Listing"];
  type Page = Schemas["AnswerPage"];
  type PlayerView = Schemas["PlayerView"];
  type Prefill = Schemas["Prefill"];
  type Shown = Schemas["Shown"];
  type Status = Shown["status"];
  type Story = Schemas["Story"];
  type Turn = Schemas["Turn"];
  type Widget = Shown["card"]["widgets"][number];

  /** The server leaves out whatever of a field is as by default, and so may a page. */
  type Field = Pick<Schemas["Field"], "name" | "kind"> &
    Partial<Omit<Schemas["Field"], "fields">> & {
      fields?: Field[];
      /** Set by a page, for a number that may be given as dice. */
      rollable?: boolean;
    };

  type Method = "GET" | "POST" | "PUT" | "DELETE";

  /** The JSON that answers a request: `unknown` where the description does not say. */
  type Reply<M extends Method, Url extends string> = [Operation<M, Url>] extends [never]
    ? unknown
    : Json<Operation<M, Url>>;

  type Json<O> = O extends { responses: { 200: { content: { "application/json": infer T } } } }
    ? T
    : O extends { responses: { 204: object } }
      ? null
      : unknown;

  type Operation<M extends Method, Url extends string> = {
    [Route in keyof Paths]: Fits<
      Url extends `${infer Path}?${string}` ? Path : Url,
      Route
    > extends true
      ? NonNullable<Paths[Route][Lowercase<M>]>
      : never;
  }[keyof Paths];

  /** Whether a path is one of a route's, segment by segment. */
  type Fits<Path, Route> = Route extends `${infer Wanted}/${infer RouteRest}`
    ? Path extends `${infer Given}/${infer PathRest}`
      ? Given extends Segment<Wanted>
        ? Fits<PathRest, RouteRest>
        : false
      : false
    : Path extends `${string}/${string}`
      ? false
      : Path extends Segment<Route>
        ? true
        : false;

  type Segment<Wanted> = Wanted extends `{${string}}` ? string : Wanted;
}
