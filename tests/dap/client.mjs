// Drives `cantrip dap` with VS Code's own test client, and holds every message that the adapter
// sends to the protocol's types. The variable CANTRIP names the program.
import assert from "node:assert/strict";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import Ajv from "ajv";
import { createGenerator } from "ts-json-schema-generator";

export const HEADER = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n__lua__\n";
const PATIENCE = 120_000; // milliseconds; only a hang comes near it

// No package has the specification's JSON schema, but this one has the types that are made from it.
// A schema that is made from those also refuses any member that the protocol does not know.
const path = createRequire(import.meta.url).resolve("@vscode/debugprotocol/lib/debugProtocol.d.ts");
const schema = createGenerator({ path, skipTypeCheck: true, jsDoc: "none" }).createSchema("*");
const validator = new Ajv({ strict: false, code: { optimize: false } }).addSchema(schema, "dap");

export function faultsOf(message) {
  const capital = (name) => name[0].toUpperCase() + name.slice(1);
  let type = "Response";
  if (message.type === "event") type = `${capital(message.event)}Event`;
  else if (!message.success) type = "ErrorResponse";
  else if (!message.command.startsWith("cantrip/")) type = `${capital(message.command)}Response`;
  return validator.validate(`dap#/definitions/DebugProtocol.${type}`, message)
    ? []
    : [`${JSON.stringify(message)}: ${validator.errorsText()}`];
}

class Client extends DebugClient {
  messages = [];
  defaultTimeout = PATIENCE;

  constructor(folder) {
    const env = { ...process.env, HOME: folder, XDG_DATA_HOME: folder, SDL_VIDEODRIVER: "none" };
    super(resolve(process.env.CANTRIP), "dap", "cantrip", { cwd: folder, env }, true);
    this.folder = folder;
  }

  dispatch(text) {
    this.messages.push(JSON.parse(text));
    this.emit("message", this.messages.at(-1));
    super.dispatch(text);
  }

  events(name) {
    return this.messages.filter(({ event }) => event === name).map(({ body }) => body);
  }

  output(category) {
    const events = this.events("output").filter((body) => body.category === category);
    return events.map(({ output }) => output).join("");
  }

  async waitUntil(condition) {
    while (!condition()) await this.waitForEvent("message");
  }

  /** Writes a file, and returns its path. A .p8 is given its header. */
  write(name, text) {
    writeFileSync(join(this.folder, name), name.endsWith(".p8") ? HEADER + text : text);
    return join(this.folder, name);
  }

  /** Launches a cart whose code is all in main.lua. It runs from `configurationDone`. */
  async open(code, options = {}) {
    this.source = { path: this.write("main.lua", code) };
    await this.initializeRequest({ adapterID: "cantrip", supportsInvalidatedEvent: true });
    const program = this.write("game.p8", "#include main.lua\n");
    await this.launchRequest({ program, headless: true, ...options });
  }

  async ask(command, args) {
    return (await this.send(command, args)).body;
  }

  /** Each breakpoint is a line of main.lua, or an object as in the protocol. */
  async breakAt(...given) {
    const breakpoints = given.map((line) => (typeof line === "number" ? { line } : line));
    return (await this.ask("setBreakpoints", { source: this.source, breakpoints })).breakpoints;
  }

  /** Sends a request that moves the cart, and returns the stop with its top frame's members. */
  async go(command, args = {}) {
    const [stopped] = await Promise.all([
      this.waitForEvent("stopped"),
      this.send(command, { threadId: 1, ...args }),
    ]);
    this.frames = (await this.ask("stackTrace", { threadId: 1 })).stackFrames;
    return { ...this.frames[0], ...stopped.body };
  }

  /** Sends a request, and returns the exit code once the run has ended. */
  async finish(command) {
    await Promise.all([this.waitForEvent("terminated"), this.send(command, { threadId: 1 })]);
    return this.events("exited")[0].exitCode;
  }

  async value(expression, context = "watch") {
    return (await this.ask("evaluate", { expression, context, frameId: this.frames[0].id })).result;
  }

  async scope(name, frame = this.frames[0]) {
    const { scopes } = await this.ask("scopes", { frameId: frame.id });
    return scopes.find((scope) => scope.name === name);
  }

  /** Returns the variables of a scope or a table, by name. */
  async variables({ variablesReference }, more = {}) {
    const { variables } = await this.ask("variables", { variablesReference, ...more });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  /** Sends bytes as they are, and returns the next message. */
  async sendRaw(bytes) {
    this.outputStream.write(bytes);
    return this.waitForEvent("message");
  }
}

/** Declares a test that has an adapter and a folder of its own. */
export function adapterTest(name, body) {
  test(name, { timeout: PATIENCE }, async (context) => {
    const client = new Client(realpathSync(mkdtempSync(join(tmpdir(), "cantrip-"))));
    await client.start();
    context.after(() => {
      client.stopAdapter();
      rmSync(client.folder, { recursive: true });
    });
    await body(client);
    assert.deepEqual(client.messages.flatMap(faultsOf), []);
    assert.ok(client.messages.every(({ seq }, index) => seq === index + 1));
  });
}
