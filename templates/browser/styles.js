// The look of the browser half, in the harness's own colour tokens, so that it follows the theme.

export const CARD_CSS = `
.dshgen-card { list-style: none; border-radius: 12px; border: 1px solid var(--dsw-alias-border-l2); background: var(--dsw-alias-bg-layer-3);
  font-size: 13px; line-height: 1.5; color: var(--dsw-alias-label-primary); }
.dshgen-card:hover, .dshgen-card[data-open=true] { border-color: var(--dsw-alias-label-dimmed); }
.dshgen-card[data-open=true] { background: var(--dsw-alias-bg-layer-2); }
.dshgen-card button { font: inherit; color: inherit; cursor: pointer; border: 0; padding: 0; background: none; }
.dshgen-card :disabled { opacity: .4; cursor: default; }
.dshgen-card :focus-visible { outline: 2px solid var(--dsw-alias-brand-primary); outline-offset: 1px; }
.dshgen-card > button { display: flex; align-items: center; gap: 12px; width: 100%; padding: 14px 16px; border-radius: 12px; text-align: left; }
.dshgen-card > button > span { display: grid; flex: 1; gap: 4px; color: var(--dsw-alias-label-tertiary); }
.dshgen-card > button b { font-size: 15px; font-weight: 600; line-height: 1.4; color: var(--dsw-alias-label-primary); }
.dshgen-card > button svg { flex: none; color: var(--dsw-alias-label-tertiary); }
.dshgen-card[data-open=true] > button svg { transform: rotate(180deg); }
.dshgen-field { display: grid; gap: 6px; margin: 0 16px; padding: 12px 0; border-top: 1px solid var(--dsw-alias-border-l2); }
.dshgen-field > div, .dshgen-field li, .dshgen-field form { display: flex; align-items: center; gap: 8px; margin: 0; }
.dshgen-field label { flex: 1; font-weight: 500; }
.dshgen-field p { margin: 0; font-size: 12px; color: var(--dsw-alias-label-tertiary); overflow-wrap: anywhere; }
.dshgen-field p[role=alert] { color: var(--dsw-alias-state-error-primary); }
.dshgen-field ul { display: grid; gap: 6px; margin: 0; padding: 0; }
.dshgen-field li > div { flex: 1; overflow-wrap: anywhere; }
.dshgen-field code { font-family: var(--ds-font-family-code, monospace), monospace; }
.dshgen-field button { font-size: 12px; color: var(--dsw-alias-label-secondary); }
.dshgen-field :is(input, select, textarea, form button) { box-sizing: border-box; min-height: 34px; padding: 0 12px; border-radius: 8px; font: inherit;
  color: inherit; border: 1px solid var(--dsw-alias-border-l2); background: var(--dsw-alias-bg-layer-3); }
.dshgen-field form :is(input, select) { flex: 1; min-width: 0; }
.dshgen-field [role=switch] { width: 34px; height: 20px; padding: 2px; border-radius: 10px; background: var(--dsw-alias-label-tertiary); }
.dshgen-field [role=switch]::before { content: ""; display: block; width: 16px; height: 16px; border-radius: 50%; background: var(--dsw-alias-bg-layer-3); }
.dshgen-field [aria-checked=true] { background: var(--dsw-alias-label-primary); }
.dshgen-field [aria-checked=true]::before { margin-left: auto; }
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
.dshgen-approval footer { display: flex; justify-content: flex-end; gap: 8px; padding: 14px 16px; }
.dshgen-approval button { height: 36px; padding: 0 16px; border-radius: 18px; font: inherit; font-size: 14px; cursor: pointer;
  border: 1px solid var(--dsw-alias-border-l2); color: var(--dsw-alias-label-primary); background: none; }
.dshgen-approval button:last-child { border-color: transparent; color: var(--dsw-alias-bg-layer-3); background: var(--dsw-alias-label-primary); }
.dshgen-approval button:disabled { opacity: .4; cursor: default; }
.dshgen-approval :focus-visible { outline: 2px solid var(--dsw-alias-brand-primary); outline-offset: 1px; }
`;
