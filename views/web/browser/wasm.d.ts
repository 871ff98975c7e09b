// What Emscripten puts before worker.js, as far as that uses it. A pointer is a number.

interface Wasm {
    _keystep_answer(request: number, listener: number): number;
    _free(pointer: number): void;
    allocateUTF8(text: string): number;
    UTF8ToString(pointer: number): string;
    addFunction(body: (label: number, done: number) => void, signature: string): number;
    FS: {
        analyzePath(path: string): { exists: boolean };
        chdir(path: string): void;
        mkdirTree(path: string): void;
        readFile(path: string, options: { encoding: 'utf8' }): string;
        unlink(path: string): void;
        utime(path: string, accessed: number, modified: number): void;
        writeFile(path: string, data: string | Uint8Array, options?: { canOwn: boolean }): void;
    };
}

declare function createKeystep(options: { wasmBinary: Uint8Array }): Promise<Wasm>;
