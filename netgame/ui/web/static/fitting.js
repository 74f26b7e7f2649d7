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
  const isReplay = document.body.hasAttribute("data-replay");
  const isNewScreen = measure(felt, stage);
  // A style may settle for less of each card, where a second row would cost too much.
  const enoughPx = Number(getComputedStyle(felt).getPropertyValue("--enough-px")) || Infinity;
  const fitsAt = (step) => {
    const [scale, leastPx] = FITS[step];
    felt.style.setProperty("--fit", scale);
    if (hand?.firstChild) layOutHand(hand, Math.min(leastPx, enoughPx));
    // A replay's stage grows with its table, and then goes under the bar.
    return lackingPx(felt, stage) <= 1 && (!isReplay || belowPx(stage) >= -1);
  };
  const was = Number(felt.style.getPropertyValue("--fit") || 1);
  let step = FITS.findIndex(([scale]) => scale === was);
  // Under lifted cards the table has gained no room, so a larger size need not be tried.
  const isHeld = stage.parentElement.hasAttribute("data-held") && !isNewScreen;
  if (!isHeld) felt.toggleAttribute("data-tall", false);
  if ((!step || isHeld) && fitsAt(step)) return;
  // The cards' pictures take up no room, but laying them out is most of the cost of each try.
  felt.toggleAttribute("data-fitting", true);
  while (step > 0 && fitsAt(step - 1)) step--;
  while (!fitsAt(step) && step < FITS.length - 1) step++;
  felt.toggleAttribute("data-fitting", false);
  // A replay that has had to shrink fills the screen, so that its controls stay under the finger.
  if (step > 0 && !isHeld) grow(felt, stage, isReplay ? Infinity : lackingPx(felt, stage));
}

const lackingPx = (felt, stage) => felt.offsetHeight - stage.clientHeight;

/** Give the height of the screen below the table and its bar, with the page at its top. */
const belowPx = (stage) =>
  innerHeight - scrollY - stage.parentElement.getBoundingClientRect().bottom;

/** The table takes what it wants of the rest of the screen, as far as that goes. */
function grow(felt, stage, wantedPx) {
  const [main, morePx] = [stage.parentElement, Math.min(wantedPx, belowPx(stage))];
  if (morePx <= 1) return;
  main.style.setProperty("--tall", `${main.getBoundingClientRect().height + morePx}px`);
  felt.toggleAttribute("data-tall", true);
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
