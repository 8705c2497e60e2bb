import { mount } from 'svelte';
import App from './App.svelte';
import { registerServiceWorker } from './browser/service-worker.ts';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';

mount(App, { target: document.body });
addEventListener('load', registerServiceWorker);
