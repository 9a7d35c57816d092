export class Emitter<Events> {
  readonly #listeners: { [Type in keyof Events]?: Set<(value: Events[Type]) => void> } = {};

  /** Returns a function that cancels this subscription. */
  on<Type extends keyof Events>(type: Type, listener: (value: Events[Type]) => void): () => void {
    const own = (value: Events[Type]) => listener(value);
    this.#listeners[type] ??= new Set();
    this.#listeners[type].add(own);
    return () => this.#listeners[type]?.delete(own);
  }

  protected emit<Type extends keyof Events>(type: Type, value: Events[Type]): void {
    for (const listener of [...(this.#listeners[type] ?? [])]) {
      try {
        listener(value);
      } catch (error) {
        // Reported as uncaught, without costing other listeners the rest of the message.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
