import { BallworldError } from "./error.js";
import type * as wire from "./wire/index.js";

type Query = Record<string, string | number | undefined>;

/** The HTTP API. A refusal rejects with a `BallworldError`. */
export class Api {
  /** The folder that the server is mounted at, ending in a slash. */
  readonly base: URL;
  readonly #token: string | undefined;

  /** `url` is the server's link, sub-path included; a page passes `new URL(".", location.href)`. */
  constructor(url: string | URL, token?: string) {
    this.base = new URL(url);
    this.base.protocol = this.base.protocol.replace("ws", "http");
    const folder = /^ws/i.test(String(url)) ? /(\/ws)?\/?$/ : /\/?$/;
    this.base.pathname = this.base.pathname.replace(folder, "/");
    this.base.search = this.base.hash = "";
    this.#token = token;
  }

  state = () => this.#json<wire.State>("state");
  odds = (query: { zone?: string; x?: number } = {}) => this.#json<wire.Odds>("odds", query);
  join = () => this.#json<wire.JoinLink>("join");
  scenes = () => this.#json<wire.BuiltInScenes>("scenes");
  rounds = () => this.#json<wire.Rounds>("rounds");
  raffles = () => this.#json<wire.Raffles>("raffles");
  results = (query: { after?: number; limit?: number; round?: number } = {}) =>
    this.#json<wire.Results>("results", query);
  /** The file that `ballworld verify` reads. */
  raffleRecord = async (id: number) => (await this.#request(`raffles/${id}`)).blob();

  // These need the host's token.
  stats = () => this.#json<wire.Stats>("stats");
  players = () => this.#json<wire.Players>("players");
  raffleCodes = (id: number) => this.#json<wire.RaffleCodes>(`raffles/${id}/codes`);
  checkScene = (text: string) => this.#json<wire.Scene>("scenes/check", {}, text);
  resultsCsv = async (round?: number) => (await this.#request("results.csv", { round })).blob();

  async #json<T>(route: string, query?: Query, body?: string): Promise<T> {
    return (await this.#request(route, query, body)).json() as Promise<T>;
  }

  async #request(route: string, query: Query = {}, body?: string): Promise<Response> {
    const url = new URL(`api/${route}`, this.base);
    for (const [key, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(key, String(value));
    }
    const headers = new Headers();
    if (this.#token) headers.set("Authorization", `Bearer ${this.#token}`);
    if (body !== undefined) headers.set("Content-Type", "application/json");
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(url, { method, headers, body }).catch((cause: Error) => {
      throw unavailable(`${url.origin} cannot be reached: ${cause.message}`);
    });
    if (response.ok) return response;
    // A proxy's own error page is not JSON.
    const refusal = (await response.json().catch(() => null)) as wire.ErrorMessage | null;
    throw refusal?.code
      ? new BallworldError(refusal)
      : unavailable(`${url.pathname} answered ${response.status}`);
  }
}

const unavailable = (message: string) => new BallworldError({ code: "unavailable", message });
