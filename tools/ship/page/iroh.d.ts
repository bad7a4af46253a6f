/** wasm-bindgen writes `iroh.js`. */
export default function start(): Promise<unknown>;
export class WorkerTransport {
  constructor(route: Uint8Array, onEvent: (event: Uint8Array) => void, onEnd: () => void);
  send(request: Uint8Array): void;
  free(): void;
}
