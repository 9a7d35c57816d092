import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";

export const ROOT = resolve(import.meta.dirname, "../..");
export const BIN = resolve(ROOT, process.env.BALLWORLD_BIN ?? "build/release/bin");
export const LONG = process.env.BALLWORLD_LONG_TESTS === "1";
export const HOST_TOKEN = "a-host-token-for-the-tests";

const cleanups = new WeakMap();

/** Runs `cleanup` when test `t` ends, latest first, even if another has failed. */
export function atEnd(t, cleanup) {
  const stack = cleanups.getOrInsertComputed(t, () => {
    t.after(() => stack.disposeAsync());
    return new AsyncDisposableStack();
  });
  stack.defer(cleanup);
}

/** Polls until `check` gives something truthy, and returns that. The deadline only ends a hang. */
export async function until(check, what = String(check), deadlineMs = 60_000) {
  const deadline = Date.now() + deadlineMs;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await delay(20);
  }
}

export function tempFolder(t) {
  const { path, remove } = mkdtempDisposableSync(join(tmpdir(), "ballworld-"));
  atEnd(t, remove);
  return path;
}

/** Runs a program to its end, and gives `{status, stdout, stderr}`. */
export function runProgram(file, args, options = {}) {
  return new Promise((done) => {
    execFile(file, args, { maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) =>
      done({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

export function ballworld(args, options) {
  return runProgram(join(BIN, "ballworld"), args, options);
}

/** Starts a program that lives until `stop` or the end of test `t`. */
export function startProgram(t, file, args, options = {}) {
  const child = spawn(file, args, options);
  const program = {
    child,
    stdout: "",
    stderr: "",
    exited: once(child, "close").then(([status, signal]) => status ?? signal),
    running: () => child.exitCode === null && child.signalCode === null,
    /** Gives the exit status, or the name of the signal that ended it. */
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return program.exited;
    },
  };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      program[stream] += text;
    });
  }
  atEnd(t, () => program.stop("SIGKILL"));
  return program;
}

/** Starts `serve` or `edge`, under the `wrapper` command if given, and waits for its link. */
export async function startGateway(t, args, { env = {}, wrapper = [] } = {}) {
  const [file, ...rest] = [...wrapper, join(BIN, "ballworld"), ...args];
  const program = startProgram(t, file, rest, { env: { ...process.env, ...env } });
  atEnd(t, () => {
    if (!/Sanitizer|runtime error/.test(program.stderr)) return;
    console.error(program.stderr);
    process.exitCode = 1;
  });
  const [url, port] = await until(() => {
    if (!program.running()) throw new Error(`${args[0]} ended: ${program.stderr}`);
    return program.stdout.match(/http:\/\/\S+:(\d+)\//);
  }, "the link");

  /** A GET, or a POST of `body`. Gives `{status, headers, body}`, with JSON parsed. */
  async function api(path, { body, token } = {}) {
    const response = await fetch(new URL(path, url), {
      method: body === undefined ? "GET" : "POST",
      headers: {
        "content-type": "application/json",
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const { status, headers } = response;
    const json = headers.get("content-type")?.includes("json");
    return { status, headers, body: await (json ? response.json() : response.text()) };
  }

  return Object.assign(program, {
    url,
    port: Number(port),
    socketUrl: `${url.replace("http", "ws")}ws`,
    api,
    /** Sends a command as the host, and gives its `ack` or `error`. */
    host: async (body) => (await api("api/commands", { body, token: HOST_TOKEN })).body,
  });
}

/**
 * Starts the real server on a free port and a new data folder. `scene` is a name or a path.
 * `server.restart()` starts another on the same port and folder, once this one has stopped.
 */
export async function startServer(t, options = {}) {
  const { scene, data = join(tempFolder(t), "data"), port = 0, args = [] } = options;
  const { hostToken = HOST_TOKEN } = options;
  const server = await startGateway(
    t,
    [
      "serve",
      ...["--listen", `127.0.0.1:${port}`, "--data", data, "--host-token", hostToken],
      ...(scene ? ["--scene", scene] : []),
      ...args,
    ],
    options,
  );
  return Object.assign(server, {
    data,
    restart: (changes) => startServer(t, { ...options, data, port: server.port, ...changes }),
  });
}
