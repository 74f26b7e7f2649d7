// Making a card table fit its stage. The table's cards shrink, and the hand's overlap more, before
// anything has to be scrolled; but a card in the hand always shows enough for a finger.

/** From the roomiest: the scale of the cards, and the least width that one in the hand may show. */
const FITS = [
  [1, 40],
  [0.92, 38],
  [0.85, 36],
  [0.78, 34],
  [0.7, 32],
  [0.62, 30],
  [0.55, 27],
  [0.5, 24],
];
/** With room to spare, the cards of one row start this many of their widths apart. */
const WIDEST_STEP = 1.1;

/** It starts from the size that the table had, which mostly still fits. */
export function fitTable(felt, stage) {
  const hand = felt.querySelector(".hand");
  const isNewScreen = measure(felt, stage);
  // A style may settle for less of each card, where a second row would cost too much.
  const enoughPx = Number(getComputedStyle(felt).getPropertyValue("--enough-px")) || Infinity;
  const fitsAt = (step) => {
    const [scale, leastPx] = FITS[step];
    felt.style.setProperty("--fit", scale);
    if (hand?.firstChild) layOutHand(hand, Math.min(leastPx, enoughPx));
    return felt.offsetHeight <= stage.clientHeight + 1;
  };
  const was = Number(felt.style.getPropertyValue("--fit") || 1);
  let step = FITS.findIndex(([scale]) => scale === was);
  // Under lifted cards the table has gained no room, so a larger size need not be tried.
  const isHeld = stage.parentElement.hasAttribute("data-held") && !isNewScreen;
  if ((!step || isHeld) && fitsAt(step)) return;
  // The cards' pictures take up no room, but laying them out is most of the cost of each try.
  felt.toggleAttribute("data-fitting", true);
  while (step > 0 && fitsAt(step - 1)) step--;
  while (!fitsAt(step) && step < FITS.length - 1) step++;
  felt.toggleAttribute("data-fitting", false);
}

/** The bar's height changes with most moves. The cards keep their size through that.
 * Returns whether the screen is a new one. */
function measure(felt, stage) {
  const screen = `${innerWidth} ${innerHeight} ${stage.offsetWidth}`;
  if (felt.dataset.screen === screen) return false;
  felt.dataset.screen = screen;
  felt.style.setProperty("--across", `${stage.offsetWidth / 100}px`);
  felt.style.setProperty("--down", `${stage.offsetHeight / 100}px`);
  return true;
}

/** In as few rows as will do, all about as long. */
function layOutHand(hand, leastPx) {
  const [count, cardPx] = [hand.children.length, hand.querySelector(".card").offsetWidth];
  const sparePx = Math.max(0, hand.clientWidth - cardPx);
  const rows = Math.ceil(count / (1 + Math.floor(sparePx / leastPx)));
  const overlaps = Math.ceil(count / rows) - 1;
  const stepPx = Math.min(cardPx * (rows > 1 ? 1 : WIDEST_STEP), sparePx / Math.max(1, overlaps));
  hand.style.gridTemplateColumns = `${`${stepPx}px `.repeat(overlaps)}auto`;
  hand.style.gridTemplateRows = `${"var(--row) ".repeat(rows - 1)}auto`;
}
