<!-- A form with one action, which shows that it is working and why it failed. -->
<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import type { Snippet } from 'svelte';
  import type { Task } from '../state/task.svelte.ts';
  import Notice from './Notice.svelte';

  interface Props {
    task: Task;
    action: string;
    working?: string;
    onsubmit: () => unknown;
    children: Snippet;
  }
  const { task, action, working, onsubmit, children }: Props = $props();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (!task.isBusy) onsubmit();
  }
</script>

<form class="stack" autocomplete="off" novalidate onsubmit={submit}>
  {@render children()}
  {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
  <button class="primary" aria-disabled={task.isBusy}>
    {#if task.isBusy}<span class="spin"><LoaderCircle size={18} /></span>{/if}
    {task.isBusy ? (working ?? action) : action}
  </button>
</form>

<style>
  button {
    min-height: 3rem;
  }

  .spin {
    display: flex;
    animation: spin 1s linear infinite;
  }

  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
</style>
