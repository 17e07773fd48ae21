// The files under `exclude` in tsconfig.json are older than the checks, and that list never grows.
// With `noResolve`, whatever a checked file imports from one of them has the type `any`.
declare module "*.js";
