import { mount } from 'svelte';
import App from './App.svelte';
import { homeWorker } from './host/home.ts';
import { isHosted } from './host/kind.ts';

import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';

// A site with no headers cannot forbid framing.
if (window === top) {
  // Started first, so that it loads while the page is drawn.
  if (!isHosted) homeWorker();
  mount(App, { target: document.body });
}
