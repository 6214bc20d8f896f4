import { followSettings } from "../harness/settings.js";

/** @type {import("../core/types.js").Attach} */
export default function settings(ctx, seam) {
  followSettings(ctx, seam.plugin, (reason) => seam.fail(reason));
}
