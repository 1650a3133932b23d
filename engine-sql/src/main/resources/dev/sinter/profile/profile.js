// Adds choosing and zooming to a page that is complete without it. It makes no markup, so no text can become any.
'use strict';
(() => {
  const byId = (id) => document.getElementById(id);
  const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
  document.documentElement.classList.add('scripted');

  const steps = all('.step');
  if (steps.length > 0) {
    const someClosed = () => steps.some((step) => !step.open);
    const label = () => { byId('open-all').textContent = someClosed() ? 'Open all' : 'Close all'; };
    label();
    steps.forEach((step) => step.addEventListener('toggle', label));
    byId('open-all').addEventListener('click', () => {
      const opens = someClosed();
      steps.forEach((step) => { step.open = opens; });
      label();
    });
  }

  const canvas = byId('canvas');
  if (!canvas) {
    return;
  }
  const LEGIBLE = 0.8;
  const drawing = byId('drawing');
  const cards = new Map(all('.card').map((card) => [card.dataset.operator, card]));
  const numberOf = (operator) => operator.id.replace('operator-', '');
  const linesOf = (operator) => all(`li[data-operators~="${numberOf(operator)}"]`, operator.parentElement);
  const cardOf = (operator) => cards.get(numberOf(operator));

  // Unlike scrollIntoView, this moves one pane and leaves the page where it is.
  function reveal(pane, element, sideways) {
    const outer = pane.getBoundingClientRect();
    const inner = element.getBoundingClientRect();
    if (inner.top < outer.top || inner.bottom > outer.bottom - outer.height / 3) {
      pane.scrollTop += inner.top - outer.top - outer.height / 4;
    }
    if (sideways && (inner.left < outer.left || inner.right > outer.right)) {
      pane.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    }
  }

  function choose(operator) {
    all('.chosen').forEach((element) => {
      element.classList.remove('chosen');
      element.removeAttribute('aria-current');
    });
    const edge = drawing.querySelector(`[data-from="${numberOf(operator)}"]`);
    [operator, operator.parentElement, cardOf(operator), edge, ...linesOf(operator)]
      .forEach((element) => element.classList.add('chosen'));
    cardOf(operator).setAttribute('aria-current', 'true');
  }

  function showCode(operator) {
    const [first] = linesOf(operator);
    if (first) {
      reveal(first.closest('.java'), first, false);
    }
  }

  function busiestOf(stage) {
    const operators = all('.operator', stage).map((operator) => [operator, linesOf(operator).length]);
    return operators.sort((one, other) => other[1] - one[1])[0]?.[0];
  }

  // Shows what a link within the page names, and says whether that was an operator, a stage or a line.
  function follow(id) {
    const target = id && byId(id);
    if (!target || !target.matches('.operator, .stage, .java li')) {
      return false;
    }
    if (target.matches('li')) {
      if (!target.matches('.chosen')) {
        choose(byId(`operator-${target.dataset.operators.split(' ').pop()}`));
      }
      reveal(target.closest('.java'), target, false);
      return true;
    }
    const operator = target.matches('.stage') ? busiestOf(target) : target;
    if (operator) {
      choose(operator);
      showCode(operator);
    }
    return Boolean(operator);
  }

  const revealChosenCard = () => reveal(canvas, drawing.querySelector('.card.chosen'), true);

  document.addEventListener('click', (event) => {
    const link = event.target.closest('a');
    const line = event.target.closest('li[data-operators]');
    if (link && follow(link.hash.slice(1))) {
      event.preventDefault();
      history.replaceState(null, '', link.hash);
      if (link.hash.startsWith('#stage-')) {
        revealChosenCard();
        byId('plan').scrollIntoView({ block: 'nearest' });
      } else if (link.matches('.far .card')) {
        zoom(LEGIBLE);
        revealChosenCard();
      }
    } else if (line && getSelection().isCollapsed) {
      choose(byId(`operator-${line.dataset.operators.split(' ').pop()}`));
      revealChosenCard();
    }
  });
  addEventListener('hashchange', () => follow(location.hash.slice(1)) && revealChosenCard());

  // The arrow keys go to the nearest card in their direction.
  const DIRECTIONS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
  drawing.addEventListener('keydown', (event) => {
    if (!(event.key in DIRECTIONS) || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    const [right, down] = DIRECTIONS[event.key];
    const from = event.target.getBoundingClientRect();
    const distances = Array.from(cards.values(), (card) => {
      const to = card.getBoundingClientRect();
      const [x, y] = [to.left - from.left, to.top - from.top];
      return [card, x * right + y * down > 1 ? 3 * Math.abs(x) + Math.abs(y) : Infinity];
    });
    const [nearest, distance] = distances.sort((one, other) => one[1] - other[1])[0];
    if (distance < Infinity) {
      event.preventDefault();
      nearest.focus();
      nearest.click();
    }
  });

  const size = drawing.viewBox.baseVal;
  const room = (pixels) => pixels - 20;
  let scale = 1;
  function zoom(to) {
    const [x, y] = [canvas.clientWidth / 2, canvas.clientHeight / 2];
    const factor = Math.min(2, Math.max(0.02, to)) / scale;
    const [left, top] = [(canvas.scrollLeft + x) * factor - x, (canvas.scrollTop + y) * factor - y];
    scale *= factor;
    drawing.setAttribute('width', size.width * scale);
    drawing.setAttribute('height', size.height * scale);
    drawing.classList.toggle('far', scale < 0.35);
    canvas.scrollTo(left, top);
  }
  byId('zoom-in').addEventListener('click', () => zoom(scale * 1.25));
  byId('zoom-out').addEventListener('click', () => zoom(scale / 1.25));
  byId('zoom-fit').addEventListener('click', () =>
    zoom(Math.min(1, room(canvas.clientWidth) / size.width, room(canvas.clientHeight) / size.height)));

  canvas.addEventListener('pointerdown', (event) => {
    if (event.pointerType === 'mouse' && event.button === 0 && !event.target.closest('a')
        && drawing.contains(event.target)) {
      canvas.setPointerCapture(event.pointerId);
    }
  });
  canvas.addEventListener('pointermove', (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) {
      canvas.scrollBy(-event.movementX, -event.movementY);
    }
  });

  // Text stays legible at first, even if the plan then has to be scrolled.
  zoom(Math.max(LEGIBLE, Math.min(1, room(canvas.clientWidth) / size.width)));
  canvas.scrollTo(0, 0);
  // The stages are in the page with the slowest first.
  [location.hash.slice(1), ...all('.stage').map((stage) => stage.id)].some(follow);
  revealChosenCard();
})();
