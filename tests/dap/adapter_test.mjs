import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { adapterTest, faultsOf } from "./client.mjs";

const GAME = `hero={hp=3,bag={"key"}}
n=0
function hurt(who,by)
 local left=who.hp-by
 who.hp=left
end
function _update()
 n+=1
 if (n%10==0) hurt(hero,1)
 printh("frame "..n)
end
function _draw()
 cls(1)
 rectfill(10,10,20,20,8)
 pset(15,15,7)
end
`;

const framed = (body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;

/** Checks that an object has at least these members. */
function has(found, expected) {
  assert.deepEqual(
    Object.fromEntries(Object.keys(expected).map((key) => [key, found[key]])),
    expected,
  );
}

async function stopInGame(client, ...breakpoints) {
  await client.open(GAME);
  await client.breakAt(...breakpoints);
  return client.go("configurationDone");
}

describe("launching", () => {
  adapterTest("a cart runs to its end, and its output is not the protocol's", async (client) => {
    await client.open('printh("➡️ "..stat(6)) printh(serial(0x804,0,9))', { param: "hard" });
    assert.equal(await client.finish("configurationDone"), 0);
    assert.equal(client.output("stdout"), "➡️ hard\n0\n");
    await assert.rejects(client.ask("continue", { threadId: 1 }), /the run has ended/);
  });

  adapterTest("the standard sequence stops at a breakpoint", async (client) => {
    const program = client.write("game.p8", "a=1\nb=2\n");
    await client.hitBreakpoint({ program, headless: true }, { path: program, line: 5 });
  });

  adapterTest("breakpoints may come before the launch", async (client) => {
    const program = client.write("game.p8", "a=1\n\nb=2\n");
    client.source = { path: program };
    await client.initializeRequest();
    const [early] = await client.breakAt(5);
    has(early, { verified: false, reason: "pending" });
    await client.configurationDoneRequest();
    const stop = await client.go("launch", { program, headless: true });
    has(stop, { line: 6, hitBreakpointIds: [early.id] });
    has(client.events("breakpoint")[0].breakpoint, { id: early.id, verified: true, line: 6 });
  });

  adapterTest("stopOnEntry stops before the first statement", async (client) => {
    await client.open(GAME, { stopOnEntry: true });
    has(await client.go("configurationDone"), { reason: "entry", line: 1 });
    assert.equal(await client.value("hero"), "nil");
  });

  adapterTest("the seed and the input are those of `cantrip run`", async (client) => {
    const input = client.write("walk.input", "1 -\n7 right\n");
    const code =
      'n=0 function _update() n+=1 if (btn(1)) printh(n.." "..rnd()) extcmd"shutdown"\nend';
    await client.open(code, { input, seed: 1.5 });
    await client.finish("configurationDone");
    const flags = ["--headless", "--input", input, "--seed", "1.5"];
    const expected = execFileSync(process.env.CANTRIP, [
      "run",
      join(client.folder, "game.p8"),
      ...flags,
    ]);
    assert.match(client.output("stdout"), /^7 0\./);
    assert.equal(client.output("stdout"), expected.toString());
  });

  adapterTest("a launch that fails says why, and can be tried again", async (client) => {
    await client.initializeRequest();
    const launch = (options) => client.launchRequest({ headless: true, ...options });
    const program = client.write("game.p8", "a=1");
    await assert.rejects(launch({}), /'program' must be a string/);
    await assert.rejects(launch({ program: "gone.p8" }), /gone\.p8/);
    await assert.rejects(launch({ program: client.write("b.p8", "#include no.lua") }), /b\.p8:4/);
    await assert.rejects(launch({ program, input: "gone.input" }), /gone\.input/);
    await assert.rejects(launch({ program, seed: "many" }), /'seed' must be a number/);
    await assert.rejects(launch({ program, headless: false }), /window|SDL/);
    await launch({ program });
    await assert.rejects(launch({ program }), /already/);
  });

  adapterTest("noDebug stops at nothing", async (client) => {
    await client.open("a=1\nb=c.d", { noDebug: true, stopOnEntry: true });
    await client.breakAt(1);
    assert.equal(await client.finish("configurationDone"), 1);
    assert.deepEqual(client.events("stopped"), []);
    assert.match(client.output("console"), /main\.lua:2: attempt to index/);
  });

  adapterTest("terminate ends the run, and disconnect the adapter", async (client) => {
    await stopInGame(client, 4);
    assert.equal(await client.finish("terminate"), 0);
    const [[status]] = await Promise.all([
      once(client._adapterProcess, "exit"),
      client.disconnectRequest(),
    ]);
    assert.equal(status, 0);
  });

  adapterTest("the adapter ends with its input", async (client) => {
    await stopInGame(client, 4);
    client.outputStream.end();
    assert.deepEqual(await once(client._adapterProcess, "exit"), [0, null]);
  });

  adapterTest("lines, columns and paths are spelt as the client chooses", async (client) => {
    const program = pathToFileURL(client.write("a b.p8", "a=1 b=2")).href;
    const choices = { linesStartAt1: false, columnsStartAt1: false, pathFormat: "uri" };
    await client.initializeRequest({ adapterID: "cantrip", ...choices });
    await client.launchRequest({ program, headless: true });
    client.source = { path: program };
    await client.breakAt({ line: 3, column: 4 });
    const stop = await client.go("configurationDone");
    has(stop, { line: 3, column: 4, source: { name: "a b.p8", path: program } });
  });
});

describe("breakpoints", () => {
  adapterTest("a condition", async (client) => {
    await stopInGame(client, { line: 10, condition: "n==25" });
    assert.equal(await client.value("n"), "25");
  });

  adapterTest("a count of hits", async (client) => {
    await stopInGame(client, { line: 4, hitCondition: "3" });
    assert.equal(await client.value("n"), "30");
  });

  adapterTest("a log point", async (client) => {
    await stopInGame(
      client,
      { line: 5, logMessage: "{left} left" },
      { line: 10, condition: "n==21" },
    );
    assert.equal(client.output("console"), "2 left\n1 left\n");
  });

  adapterTest("one that cannot be set says why", async (client) => {
    await client.open(GAME);
    for (const status of await client.breakAt(99, { line: 4, hitCondition: "often" })) {
      has(status, { verified: false, reason: "failed" });
      assert.ok(status.message);
    }
  });

  adapterTest("a line's statements are listed", async (client) => {
    await client.open("a=1 b=2\nc=3");
    const { breakpoints } = await client.ask("breakpointLocations", {
      source: client.source,
      line: 1,
    });
    assert.deepEqual(
      breakpoints.map(({ column }) => column),
      [1, 5],
    );
  });

  adapterTest("on a field, forwards and backwards", async (client) => {
    await stopInGame(client, { line: 10, condition: "n==25" });
    const { hero } = await client.variables(await client.scope("Globals"));
    const { dataId } = await client.ask("dataBreakpointInfo", { ...hero, name: "hp" });
    const { breakpoints } = await client.ask("setDataBreakpoints", {
      breakpoints: [{ dataId: "stale" }, { dataId }],
    });
    assert.deepEqual(
      breakpoints.map(({ verified }) => verified),
      [false, true],
    );
    const hitBreakpointIds = [breakpoints[1].id];
    has(await client.go("reverseContinue"), {
      reason: "data breakpoint",
      line: 5,
      hitBreakpointIds,
    });
    assert.equal(await client.value("n"), "20");
    await client.breakAt();
    await client.go("continue");
    assert.equal(await client.value("n"), "30");
  });

  adapterTest("on addresses", async (client) => {
    await client.open("a=1\npoke(0x4300,1)\npoke(0x4302,1)", { stopOnEntry: true });
    await client.go("configurationDone");
    const info = await client.ask("dataBreakpointInfo", {
      name: "0x4301",
      asAddress: true,
      bytes: 2,
    });
    await client.ask("setDataBreakpoints", { breakpoints: [{ dataId: info.dataId }] });
    has(await client.go("continue"), { reason: "data breakpoint", line: 3 });
    assert.equal((await client.ask("dataBreakpointInfo", { name: "1+" })).dataId, null);
  });
});

describe("errors", () => {
  adapterTest(
    "an error keeps its frames and its past, and going on ends the run",
    async (client) => {
      await client.open("function f(t)\n t=nil\n return t.x\nend\nf({x=5})");
      has(await client.go("configurationDone"), { reason: "exception", name: "f", line: 3 });
      const info = await client.ask("exceptionInfo", { threadId: 1 });
      assert.match(info.description, /attempt to index local 't'/);
      while ((await client.go("stepBack")).line > 2);
      assert.equal(await client.value("t.x"), "5");
      has(await client.go("continue"), { reason: "exception" });
      assert.equal(await client.finish("continue"), 1);
    },
  );

  adapterTest("a syntax error is shown at its line", async (client) => {
    await client.open("a=1\nb=)");
    const stop = await client.go("configurationDone");
    has(stop, { reason: "exception", line: 2 });
    assert.equal(stop.source.path, client.source.path);
  });

  const FAULTS = "a=200\ncoresume(cocreate(function() b=c.d end))\nfor i=1,2 do e=a*a end\nf=g.h";

  adapterTest("each filter stops at its kind", async (client) => {
    await client.open(FAULTS);
    await client.ask("setExceptionBreakpoints", { filters: ["errors", "caught", "overflow"] });
    has(await client.go("configurationDone"), { reason: "exception", line: 2 });
    has(await client.go("continue"), { reason: "exception", line: 3 });
    has(await client.ask("exceptionInfo", { threadId: 1 }), { exceptionId: "overflow" });
    await client.ask("cantrip/allowOverflow");
    has(await client.go("continue"), { reason: "exception", line: 4 });
  });

  adapterTest("with no filter, an error ends the run", async (client) => {
    await client.open(FAULTS);
    await client.ask("setExceptionBreakpoints", { filters: [] });
    assert.equal(await client.finish("configurationDone"), 1);
  });
});

describe("moving", () => {
  adapterTest("in, over, out and back", async (client) => {
    await stopInGame(client, { line: 9, column: 15 });
    await client.breakAt();
    has(await client.go("stepIn"), { reason: "step", name: "hurt", line: 4 });
    has(await client.go("next"), { line: 5 });
    has(await client.go("stepBack"), { line: 4 });
    has(await client.go("stepOut"), { name: "_update" });
    assert.equal(await client.value("hero.hp"), "2");
  });

  adapterTest("going back and forwards again prints nothing twice", async (client) => {
    await stopInGame(client, { line: 8, condition: "n==3" });
    has(await client.go("reverseContinue"), { reason: "entry" });
    await client.go("continue");
    assert.equal(await client.value("n"), "3");
    assert.equal(client.output("stdout"), "frame 1\nframe 2\nframe 3\n");
  });

  for (const [name, code] of Object.entries({
    game: GAME,
    "endless loop": "n=1 while true do end",
  })) {
    adapterTest(`pause stops a running ${name}`, async (client) => {
      await client.open(code);
      await client.configurationDoneRequest();
      await assert.rejects(client.ask("stackTrace", { threadId: 1 }), /notStopped/);
      has(await client.go("pause"), { reason: "pause" });
      assert.ok((await client.variables(await client.scope("Globals"))).n);
    });
  }

  adapterTest("by frames, to a write and to a pixel", async (client) => {
    await stopInGame(client, { line: 8, condition: "n==14" });
    await client.breakAt();
    has(await client.go("cantrip/move", { by: "frame" }), { name: "after frame 15", line: 7 });
    assert.equal(await client.value("n"), "15");
    has(await client.ask("cantrip/screen"), { frame: 15 });
    has(await client.go("cantrip/findPixel", { x: 12, y: 15 }), { name: "_draw", line: 14 });
    has(await client.go("cantrip/findWrite", { name: "hero.hp", backwards: true }), { line: 5 });
    assert.equal(await client.value("n"), "10");
    await client.go("cantrip/move", { by: "frame", backwards: true });
    has(await client.go("cantrip/findWrite", { name: "unused", backwards: true }), { line: 7 });
    assert.equal(client.output("important"), "nothing has changed unused\n");
    assert.equal(client.events("continued").length, 5);
  });
});

describe("looking and changing", () => {
  adapterTest("frames, scopes and tables", async (client) => {
    await stopInGame(client, 5);
    assert.deepEqual(
      client.frames.map(({ name, line }) => `${name}:${line}`),
      ["hurt:5", "_update:9"],
    );
    const page = await client.ask("stackTrace", { threadId: 1, startFrame: 1, levels: 1 });
    assert.deepEqual([page.totalFrames, page.stackFrames[0].name], [2, "_update"]);
    const locals = await client.scope("Locals");
    const { who, left } = await client.variables(locals);
    has(left, { value: "2", type: "number", variablesReference: 0 });
    const { bag } = await client.variables(who);
    has((await client.variables(bag))["[1]"], { value: '"key"', evaluateName: "who.bag[1]" });
    has((await client.variables(locals, { format: { hex: true } })).left, { value: "0x0002.0000" });
  });

  adapterTest("a long table comes in pages", async (client) => {
    await client.open("t={} for i=1,500 do t[i]=i*2 end\nstop()");
    await client.go("configurationDone");
    const { t } = await client.variables(await client.scope("Globals"));
    assert.equal(t.indexedVariables, 500);
    const page = await client.variables(t, { filter: "indexed", start: 200, count: 2 });
    assert.deepEqual(
      Object.values(page).map(({ value }) => value),
      ["402", "404"],
    );
    assert.deepEqual(await client.variables(t, { filter: "named" }), {});
  });

  adapterTest("a coroutine that waits is a thread", async (client) => {
    await client.open("c=cocreate(function(a)\n yield()\nend)\ncoresume(c,7)\nstop()");
    await client.go("configurationDone");
    const { threads } = await client.ask("threads");
    const [frame] = (await client.ask("stackTrace", { threadId: threads[1].id })).stackFrames;
    assert.equal(frame.line, 2);
    has((await client.variables(await client.scope("Locals", frame))).a, { value: "7" });
  });

  adapterTest("a value that is set in the past starts a new future", async (client) => {
    await stopInGame(client, { line: 5, condition: "n==20" });
    await client.breakAt(5);
    await client.go("reverseContinue");
    const { variablesReference } = await client.scope("Locals");
    has(await client.ask("setVariable", { variablesReference, name: "left", value: "n*5" }), {
      value: "50",
    });
    await client.go("continue");
    assert.equal(await client.value("left"), "49");
  });

  adapterTest("only the console changes the cart", async (client) => {
    await stopInGame(client, 5);
    await client.value("hurt(hero,1)", "hover");
    assert.equal(await client.value("hero.hp"), "3");
    await client.value("hero.hp=left+7", "repl");
    assert.equal(await client.value("hero.hp,by", "repl"), "9, 1");
    assert.equal(client.events("invalidated").length, 1);
    await assert.rejects(client.value("nothing.x"), /attempt to index/);
    await assert.rejects(client.value("1+", "repl"));
  });

  adapterTest("pause interrupts code that was typed", async (client) => {
    await stopInGame(client, 5);
    await Promise.all([
      assert.rejects(client.value("while true do end", "repl")),
      client.pauseRequest({ threadId: 1 }),
    ]);
    client.frames = (await client.ask("stackTrace", { threadId: 1 })).stackFrames;
    assert.equal(await client.value("left"), "2");
  });

  adapterTest("memory", async (client) => {
    await stopInGame(client, 5);
    const { screen } = await client.variables(await client.scope("Memory"));
    const read = async (memoryReference, offset, count) => {
      const { data } = await client.ask("readMemory", { memoryReference, offset, count });
      return [...Buffer.from(data, "base64")];
    };
    assert.deepEqual(await read(screen.memoryReference, 15 * 64 + 4, 4), [0x11, 0x88, 0x88, 0x78]);
    const write = { memoryReference: "65534", data: Buffer.from([1, 2, 3]).toString("base64") };
    await assert.rejects(client.ask("writeMemory", write));
    has(await client.ask("writeMemory", { ...write, allowPartial: true }), { bytesWritten: 2 });
    assert.deepEqual(await read("0xffff", -2, 100), [0, 1, 2]);
    assert.deepEqual(await read("0xffff", 1, 1), []);
  });

  adapterTest("code in a .p8.png is given as text, and takes breakpoints", async (client) => {
    const program = join(client.folder, "game.p8.png");
    execFileSync(process.env.CANTRIP, [
      "convert",
      client.write("game.p8", "a=1\n\nb='➡️'"),
      program,
    ]);
    await client.initializeRequest();
    await client.launchRequest({ program, headless: true, stopOnEntry: true });
    client.source = (await client.go("configurationDone")).source;
    assert.equal((await client.ask("source", client.source)).content, "a=1\n\nb='➡️'");
    await client.breakAt(3);
    has(await client.go("continue"), { reason: "breakpoint", line: 3 });
  });
});

describe("saving code", () => {
  async function save(client, code) {
    const count = () => client.output("console").split("swapped code").length;
    const before = count();
    client.write("main.lua", code);
    await client.waitUntil(() => count() > before);
  }

  adapterTest("it is swapped in, and the cart keeps its values", async (client) => {
    await stopInGame(client, 10);
    await save(client, GAME.replace("n+=1", "n+=100"));
    await client.go("continue");
    assert.equal(await client.value("n"), "101");
  });

  adapterTest("a new future from before the swap has it too", async (client) => {
    await stopInGame(client, { line: 10, condition: "n==5" });
    await save(client, GAME.replace("n+=1", "n+=100"));
    await client.breakAt({ line: 10, condition: "n==2" });
    await client.go("reverseContinue");
    await client.value("n=0", "repl");
    await client.breakAt(10);
    await client.go("continue");
    assert.equal(await client.value("n"), "100");
  });

  adapterTest("a fix lets a cart that has failed go on", async (client) => {
    await client.open(GAME.replace("hurt(hero,1)", "hurt(heor,1)"));
    has(await client.go("configurationDone"), { reason: "exception" });
    await client.breakAt(5);
    await Promise.all([client.waitForEvent("stopped"), save(client, GAME)]);
    assert.equal(client.events("continued").length, 1);
    has(client.events("stopped")[1], { reason: "breakpoint" });
  });
});

describe("tests", () => {
  async function openTest(client, test) {
    client.write(
      "game_test.lua",
      `cart("game.p8")
test("passes",function() frames(12) expect(hero.hp,2) end)
test("fails",function() local most=9 frames(25)
 expect(hero.hp,most)
end)`,
    );
    await client.open(GAME, { program: join(client.folder, "game_test.lua"), test });
  }

  adapterTest("the first that fails stops at its error, with its past", async (client) => {
    await openTest(client, undefined);
    const stop = await client.go("configurationDone");
    has(stop, { reason: "exception", line: 4 });
    assert.match(stop.text, /expected 9, found 1/);
    assert.equal(await client.value("most"), "9");
    await client.breakAt(5);
    await client.go("reverseContinue");
    assert.equal(await client.value("n"), "20");
  });

  adapterTest("one that passes stops at breakpoints, and then ends", async (client) => {
    await openTest(client, "passes");
    await client.breakAt(5);
    has(await client.go("configurationDone"), { reason: "breakpoint" });
    assert.equal(await client.value("n"), "10");
    assert.equal(await client.finish("continue"), 0);
  });

  adapterTest("a breakpoint in the test itself is refused", async (client) => {
    await openTest(client, "passes");
    client.source = { path: join(client.folder, "game_test.lua") };
    const [status] = await client.breakAt(2);
    has(status, { verified: false, message: "only the cart's code takes breakpoints" });
  });

  adapterTest("an unknown name fails the launch", async (client) => {
    await assert.rejects(openTest(client, "other"), /other/);
  });
});

describe("the protocol", () => {
  test("the check of messages can fail", () => {
    const event = { seq: 1, type: "event", event: "stopped" };
    assert.deepEqual(faultsOf({ ...event, body: { reason: "step" } }), []);
    assert.equal(faultsOf({ ...event, body: {} }).length, 1);
    assert.equal(faultsOf({ ...event, body: { reason: "step", threadID: 1 } }).length, 1);
  });

  adapterTest("a malformed message gets an error, and the next is answered", async (client) => {
    const messages = [
      "{",
      "[]",
      "null",
      '{"seq":9,"type":"request"}',
      "[".repeat(1e5) + "]".repeat(1e5),
    ];
    for (const bytes of [
      ...messages.map(framed),
      "Content-Length: x\r\n\r\n",
      "Content-Length: 99999999999\r\n\r\n",
    ]) {
      has(await client.sendRaw(bytes), { type: "response", success: false });
    }
    await assert.rejects(client.ask("threads"), /must be 'initialize'/);
    await client.initializeRequest();
    await assert.rejects(client.ask("dance"), /there is no command/);
    await assert.rejects(client.ask("next", { threadId: 1 }), /no cart is launched/);
  });

  adapterTest("a cart runs on while a message is half sent", async (client) => {
    await client.open(GAME);
    await client.breakAt({ line: 10, condition: "n==500" });
    const bytes = framed('{"seq":99,"type":"request","command":"threads"}');
    const started = client.waitForEvent("stopped");
    client.configurationDoneRequest();
    client.outputStream.write(bytes.slice(0, 30));
    await started;
    has(await client.sendRaw(bytes.slice(30)), { request_seq: 99, success: true });
  });

  adapterTest("malformed arguments get an error that names them", async (client) => {
    await stopInGame(client, 5);
    const stale = client.frames[0].id;
    await client.go("continue");
    const { source } = client;
    for (const [command, args, name] of [
      ["setBreakpoints", { breakpoints: [] }, "source"],
      ["setBreakpoints", { source, breakpoints: [{ line: "5" }] }, "line"],
      ["setBreakpoints", { source, breakpoints: 5 }, "breakpoints"],
      ["setDataBreakpoints", { breakpoints: [{}] }, "dataId"],
      ["setExceptionBreakpoints", { filters: [1] }, "filters"],
      ["next", { threadId: "main" }, "threadId"],
      ["stackTrace", {}, "threadId"],
      ["scopes", { frameId: stale }, "frameId"],
      ["variables", { variablesReference: -1 }, "variablesReference"],
      ["setVariable", { variablesReference: 1, name: "n" }, "value"],
      ["evaluate", { expression: null }, "expression"],
      ["readMemory", { memoryReference: "screen", count: 1 }, "memoryReference"],
      ["writeMemory", { memoryReference: "0", data: "?" }, "data"],
      ["cantrip/move", { by: "leap" }, "by"],
    ]) {
      await assert.rejects(client.ask(command, args), new RegExp(`'${name}' must be`), command);
    }
    has(await client.go("continue"), { reason: "breakpoint" });
  });
});
