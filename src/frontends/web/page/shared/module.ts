// A WebAssembly module of cantrip's. ../../shared/exports.h is the other side.

type Functions = Record<string, (...values: number[]) => number>;
export type Imports = Record<string, (...values: number[]) => unknown>;

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export class Module {
  #functions: Functions = {};
  #memory = new WebAssembly.Memory({ initial: 0 });

  /** Starts a module that a page holds as gzip in base64. */
  async load(packed: string, imports: Imports): Promise<void> {
    const unpacked = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
    await this.start(await WebAssembly.compile(await new Response(unpacked).arrayBuffer()), imports);
  }

  async start(compiled: WebAssembly.Module, page: Imports): Promise<void> {
    const imports: Record<string, Imports> = {
      page: { now: () => performance.now(), ...page },
      env: { emscripten_notify_memory_growth() {} },
    };
    // The C library asks for system calls that it makes only on its way to abort().
    for (const { module, name } of WebAssembly.Module.imports(compiled)) {
      (imports[module] ??= {})[name] ??= () => {
        throw new Error(`cantrip stopped in ${name}`);
      };
    }
    const { exports } = await WebAssembly.instantiate(compiled, imports);
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#functions = exports as Functions;
    this.call("_initialize");
  }

  /** Calls an export. Text and bytes are copied in, and passed as an address and a size. */
  call(name: string, ...values: (number | boolean | string | Uint8Array)[]): number {
    return this.#functions[name](
      ...values.flatMap((value) => (typeof value === "number" || typeof value === "boolean" ? [Number(value)] : this.#pass(value))),
    );
  }

  /** Calls an export that ends with answer(), and gives a copy of that. */
  ask(name: string, ...values: (number | boolean | string | Uint8Array)[]): Uint8Array<ArrayBuffer> {
    const address = this.call(name, ...values);
    return this.bytes(address, this.call("answer_size")).slice();
  }

  askText(name: string, ...values: (number | boolean | string | Uint8Array)[]): string {
    return new TextDecoder().decode(this.ask(name, ...values));
  }

  /** Views of it last only until the next call, which may make the memory grow. */
  get buffer(): ArrayBuffer {
    return this.#memory.buffer;
  }

  bytes(address: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer, address, size);
  }

  text(address: number, size: number): string {
    return new TextDecoder().decode(this.bytes(address, size));
  }

  #pass(value: string | Uint8Array): number[] {
    const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
    const address = this.call("allocate", bytes.length);
    this.bytes(address, bytes.length).set(bytes);
    return [address, bytes.length];
  }
}
