import { mount } from 'svelte';
import App from './App.svelte';

import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';

// A site with no headers cannot forbid framing.
if (window === top) mount(App, { target: document.body });
