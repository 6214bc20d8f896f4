/** @type {import("../lib/shape.js").Attach} */
export default function settingsReview(ctx, seam) {
  ctx.effect(() => {
    const none = seam.plugin.reviewSettings;
    seam.plugin.reviewSettings = () => seam.askSync({}).problems ?? [];
    return () => {
      seam.plugin.reviewSettings = none;
    };
  });
}
