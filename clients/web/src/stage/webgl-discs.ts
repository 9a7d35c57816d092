import { createProgramInfo, createTexture, type ProgramInfo, setUniforms } from "twgl.js";
import type { Look } from "./brush";
import type { Discs } from "./discs";
import { FRAGMENT, ROW, VERTEX } from "./shaders";

type Gl = WebGL2RenderingContext;

/** One value of every disc, in a texture that grows as needed. */
class Column {
  readonly texture: WebGLTexture;
  readonly #gl: Gl;
  readonly #layout: [storage: number, format: number, type: number, channels: number];
  #rows = 0;

  constructor(gl: Gl, storage: number, format: number, type: number, channels: number) {
    this.#gl = gl;
    this.#layout = [storage, format, type, channels];
    this.texture = createTexture(gl, { minMag: gl.NEAREST, auto: false });
  }

  upload(values: Float32Array | Uint8Array, count: number): void {
    const gl = this.#gl;
    const [storage, format, type, channels] = this.#layout;
    const whole = Math.floor(count / ROW);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    if (whole >= this.#rows) {
      this.#rows = whole + 1;
      gl.texImage2D(gl.TEXTURE_2D, 0, storage, ROW, this.#rows, 0, format, type, null);
    }
    const put = (row: number, width: number, rows: number) =>
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        row,
        width,
        rows,
        format,
        type,
        values,
        row * ROW * channels,
      );
    if (whole > 0) put(0, ROW, whole);
    if (count % ROW > 0) put(whole, count % ROW, 1);
  }
}

/** The GPU's copy of one set of discs. */
class Batch {
  readonly #positions: Column;
  readonly #radii: Column;
  readonly #colors: Column;
  readonly #glows: Column;
  #roster: number | undefined;

  constructor(gl: Gl) {
    this.#positions = new Column(gl, gl.RG32F, gl.RG, gl.FLOAT, 2);
    this.#radii = new Column(gl, gl.R32F, gl.RED, gl.FLOAT, 1);
    this.#colors = new Column(gl, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, 4);
    this.#glows = new Column(gl, gl.R8, gl.RED, gl.UNSIGNED_BYTE, 1);
  }

  /** Uploads what has changed, and gives the shaders' uniforms. */
  update({ kind, count, roster, positions, radii, colors, glow }: Discs) {
    const fresh = roster !== this.#roster;
    this.#roster = roster;
    if (fresh) {
      this.#radii.upload(radii, count);
      this.#colors.upload(colors, count);
    }
    if (fresh || kind === "balls") this.#positions.upload(positions, count);
    if (glow) this.#glows.upload(glow, count);
    const fullGlow = kind === "pegs" ? 255 : 1;
    return {
      positions: this.#positions.texture,
      radii: this.#radii.texture,
      colors: this.#colors.texture,
      glows: this.#glows.texture,
      glowGain: glow ? 255 / fullGlow : 0,
      pegs: Number(kind === "pegs"),
    };
  }
}

/** Draws discs with WebGL2, whenever the browser gives and keeps a context. */
export class WebglDiscs {
  readonly #gl: Gl | null;
  #ready: { program: ProgramInfo; balls: Batch; pegs: Batch } | null = null;

  /** `onChange` is called when the context goes or comes back. */
  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    this.#gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser never restores the context.
      event.preventDefault();
      this.#ready = null;
      canvas.hidden = true;
      onChange();
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#prepare();
      canvas.hidden = false;
      onChange();
    });
    this.#prepare();
  }

  get available(): boolean {
    return this.#ready !== null;
  }

  paint(sets: Discs[], { camera, width, height, palette }: Look): void {
    const gl = this.#gl;
    if (!gl || !this.#ready) return;
    const { scale } = camera;
    const middle = camera.toScreen(camera.x, camera.y);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    setUniforms(this.#ready.program, {
      toScreen: camera.turned ? [0, scale, -scale, 0] : [scale, 0, 0, scale],
      centre: [camera.x, camera.y],
      middle: [middle.x, middle.y],
      size: [width, height],
      scale,
      ratio: gl.drawingBufferWidth / width,
      dark: Number(palette.dark),
    });
    for (const discs of sets.filter(({ count }) => count > 0)) {
      setUniforms(this.#ready.program, this.#ready[discs.kind].update(discs));
      gl.drawArrays(gl.TRIANGLES, 0, 6 * discs.count);
    }
  }

  /** Browsers allow few contexts, and free them late unless told. */
  release(): void {
    this.#gl?.getExtension("WEBGL_lose_context")?.loseContext();
  }

  #prepare(): void {
    const gl = this.#gl;
    const program = gl && createProgramInfo(gl, [VERTEX, FRAGMENT]);
    if (!gl || !program) return;
    gl.useProgram(program.program);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    this.#ready = { program, balls: new Batch(gl), pegs: new Batch(gl) };
  }
}
