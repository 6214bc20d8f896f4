// Probes the live services for the shape that a seam has.

import { isAsync } from "./wrap.js";

/** @typedef {import("./types.js").Shape} Shape */

/** @param {Shape} shape */
export function servicesOf({ needs = [] }) {
  const services = new Set(needs.map((need) => need.split(".")[0]));
  return [...services].sort();
}

/**
 * @param {any} ctx
 * @param {Shape[]} shapes
 */
export function firstThatFits(ctx, shapes) {
  return shapes.find((shape) => unmetNeeds(ctx, shape).length === 0);
}

/**
 * @param {any} ctx
 * @param {Shape[]} shapes
 * @returns {string} What keeps the nearest shape from fitting, or "" if one fits.
 */
export function whyNoneFits(ctx, shapes) {
  const unmet = shapes.map((shape) => unmetNeeds(ctx, shape));
  const [fewest] = unmet.sort((a, b) => a.length - b.length);
  return fewest.join("; ");
}

/**
 * @param {any} ctx
 * @param {Shape} shape
 * @returns {string[]} For each need that is not met, what was expected and what was found.
 */
function unmetNeeds(ctx, shape) {
  const absentServices = servicesOf(shape).filter((name) => !ctx.get(name));
  if (absentServices.length > 0) return absentServices.map((name) => `expected the service ${name}, found none`);

  const absentMembers = (shape.needs ?? []).filter((need) => {
    const [service, member] = need.split(".");
    return member && ctx.get(service)[member] === undefined;
  });
  if (absentMembers.length > 0) return absentMembers.map((need) => `expected ${need}, found no such member`);

  if (!shape.async) return [];
  const [name, method] = shape.async.split(".");
  const service = ctx.get(name);
  return service && isAsync(service, method) ? [] : [`expected ${shape.async} to be async, found it synchronous`];
}
