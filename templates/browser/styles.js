// The look of the browser half, in the harness's own colour tokens, so that it follows the theme.

export const CARD_CSS = `
.dshgen-settings { min-width: 0; font-size: 13px; line-height: 1.5; color: var(--dsw-alias-label-primary); overflow-wrap: anywhere;
  container-type: inline-size; }
.dshgen-settings button { font: inherit; color: inherit; cursor: pointer; border: 0; padding: 0; background: none; }
.dshgen-settings :disabled { opacity: .4; cursor: default; }
.dshgen-settings :focus-visible { outline: 2px solid var(--dsw-alias-brand-primary); outline-offset: 1px; }
.dshgen-card { list-style: none; border-radius: 12px; border: 1px solid var(--dsw-alias-border-l2); background: var(--dsw-alias-bg-layer-3); }
.dshgen-card:hover, .dshgen-card[data-open=true] { border-color: var(--dsw-alias-label-dimmed); }
.dshgen-card[data-open=true] { background: var(--dsw-alias-bg-layer-2); }
.dshgen-card > button { display: flex; align-items: center; gap: 12px; width: 100%; padding: 14px 16px; border-radius: 12px; text-align: left; }
.dshgen-card > button > span { display: grid; flex: 1; gap: 4px; color: var(--dsw-alias-label-tertiary); }
.dshgen-card > button b { font-size: 15px; font-weight: 600; line-height: 1.4; color: var(--dsw-alias-label-primary); }
.dshgen-card > button svg { flex: none; color: var(--dsw-alias-label-tertiary); }
.dshgen-card[data-open=true] > button svg { transform: rotate(180deg); }
.dshgen-card .dshgen-field { margin: 0 16px; }
.dshgen-field { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 12px 0; border-top: 1px solid var(--dsw-alias-border-l2); }
.dshgen-field > div, .dshgen-field li, .dshgen-field form { display: flex; align-items: center; gap: 8px; margin: 0; }
.dshgen-field label { flex: 1; font-weight: 500; }
.dshgen-field p { margin: 0; font-size: 12px; color: var(--dsw-alias-label-tertiary); }
.dshgen-field p:is([role=alert], [role=status]) { color: var(--dsw-alias-state-error-primary); }
.dshgen-field ul { display: grid; gap: 6px; margin: 0; padding: 0; }
.dshgen-field li > div { flex: 1; }
.dshgen-field code { font-family: var(--ds-font-family-code, monospace), monospace; }
.dshgen-field button { flex: none; font-size: 12px; color: var(--dsw-alias-label-secondary); }
.dshgen-field :is(input, select, textarea, form button) { box-sizing: border-box; min-height: 34px; padding: 0 12px; border-radius: 8px; font: inherit;
  color: inherit; border: 1px solid var(--dsw-alias-border-l2); background: var(--dsw-alias-bg-layer-3); }
.dshgen-field form :is(input, select) { flex: 1; min-width: 0; }
.dshgen-field [role=switch] { width: 34px; height: 20px; padding: 2px; border-radius: 10px; background: var(--dsw-alias-label-tertiary); }
.dshgen-field [role=switch]::before { content: ""; display: block; width: 16px; height: 16px; border-radius: 50%; background: var(--dsw-alias-bg-layer-3); }
.dshgen-field [aria-checked=true] { background: var(--dsw-alias-label-primary); }
.dshgen-field [aria-checked=true]::before { margin-left: auto; }
@container (width < 200px) {
  .dshgen-card > button { padding-inline: 8px; }
  .dshgen-card > button b { font-size: 13px; }
  .dshgen-card > button svg { display: none; }
  .dshgen-card .dshgen-field { margin: 0 8px; }
  .dshgen-field > div, .dshgen-field li, .dshgen-field form { flex-wrap: wrap; }
  .dshgen-field label, .dshgen-field li > div, .dshgen-field form :is(input, select) { flex-basis: 100%; }
}
`;

export const APPROVAL_CSS = `
.dshgen-approval { display: flex; justify-content: center; padding: 8px calc(var(--dsh-composer-side-clearance, 0px) + 16px) 12px; }
.dshgen-approval > section { width: 100%; max-width: var(--dsh-chat-content-width); overflow: hidden; border-radius: 20px;
  border: 1px solid var(--dsw-alias-state-warn-secondary); background: var(--dsw-specific-input-major); box-shadow: var(--dsw-shadow-lv2); }
.dshgen-approval header { padding: 10px 16px; font-size: 13px; line-height: 18px;
  color: var(--dsw-alias-state-warn-primary); background: var(--dsw-alias-state-warn-tertiary); }
.dshgen-approval pre { margin: 0; padding: 12px 16px 0; max-height: 50vh; overflow-y: auto; white-space: pre-wrap; overflow-wrap: anywhere;
  font: 12.5px/19px var(--ds-font-family-code, monospace), monospace; color: var(--dsw-alias-label-primary); }
.dshgen-approval pre span { display: block; min-height: 19px; padding-left: 8ch; text-indent: -8ch; }
.dshgen-approval p { margin: 12px 16px 0; font-size: 13px; color: var(--dsw-alias-state-error-primary); }
.dshgen-approval footer { display: flex; flex-wrap: wrap; justify-content: flex-end; gap: 8px; padding: 14px 16px; }
.dshgen-approval button { height: 36px; padding: 0 16px; border-radius: 18px; font: inherit; font-size: 14px; cursor: pointer;
  border: 1px solid var(--dsw-alias-border-l2); color: var(--dsw-alias-label-primary); background: none; }
.dshgen-approval button[aria-expanded] { margin-right: auto; }
.dshgen-approval button:last-child { border-color: transparent; color: var(--dsw-alias-bg-layer-3); background: var(--dsw-alias-label-primary); }
.dshgen-approval button:disabled { opacity: .4; cursor: default; }
.dshgen-approval :focus-visible { outline: 2px solid var(--dsw-alias-brand-primary); outline-offset: 1px; }
.dshgen-approval > section:focus-visible { outline: none; }
.dshgen-approval pre:focus-visible { outline-width: 1px; outline-offset: -4px; border-radius: 8px; }
`;

export const WARNINGS_CSS = `
.dshgen-warnings { position: relative; top: 72px; box-sizing: border-box; width: min(400px, 100% - 24px); margin: 8px 12px 0 auto; overflow: hidden; border-radius: 12px;
  font-size: 13px; line-height: 1.5; color: var(--dsw-alias-label-primary); pointer-events: auto;
  border: 1px solid var(--dsw-alias-state-warn-secondary); background: var(--dsw-specific-input-major); box-shadow: var(--dsw-shadow-lv2); }
.dshgen-warnings header { display: flex; justify-content: space-between; gap: 12px; padding: 8px 12px; overflow-wrap: anywhere;
  color: var(--dsw-alias-state-warn-primary); background: var(--dsw-alias-state-warn-tertiary); }
.dshgen-warnings button { flex: none; font: inherit; color: var(--dsw-alias-label-secondary); cursor: pointer; border: 0; padding: 0; background: none; }
.dshgen-warnings div { max-height: 25vh; overflow-y: auto; }
.dshgen-warnings p { margin: 8px 12px; overflow-wrap: anywhere; }
.dshgen-warnings time { margin-right: 8px; color: var(--dsw-alias-label-tertiary); }
.dshgen-warnings :focus-visible { outline: 2px solid var(--dsw-alias-brand-primary); outline-offset: -2px; }
`;

const SHIELD = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="none" stroke="black" stroke-width="1.3"
  stroke-linejoin="round" stroke-linecap="round"><path d="M8 1l6.5 2.4V7c0 4.4-3 6.9-6.5 8.2C4.5 13.9 1.5 11.4 1.5 7V3.4zM8 5.3v4.8M5.6 7.7h4.8"/></svg>`;

/** The picker has icons for the stock presets only, so the label of any other would start further left. */
export const PRESET_ROWS_CSS = `
[data-composer-seat] [role=menu]:has([role=menuitem] > span:first-child > svg) [role=menuitem]:not(:has(> span:first-child > svg))::before {
  content: ""; flex: none; width: 16px; height: 16px; background: var(--dsw-alias-label-tertiary);
  mask: url("data:image/svg+xml,${encodeURIComponent(SHIELD)}"); }
`;
