import { followSettings } from "../harness/settings.js";

/** @type {import("../core/types.js").Attach} */
export default function settings(ctx, seam) {
  seam.plugin.channel.offer(ctx, "review", () => seam.plugin.review());
  followSettings(ctx, seam.plugin, (reason) => seam.fail(reason));
}
