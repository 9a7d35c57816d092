export * from "./answers.js";
export * from "./commands.js";
export * from "./messages.js";
export * from "./scene.js";
