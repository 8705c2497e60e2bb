<script lang="ts">
  import { iconOf } from '../browser/dress.ts';
  import { face } from '../state/face.svelte.ts';
  import { tapCounter } from '../state/taps.ts';

  interface Props {
    size: number;
    label: string;
    taps: number;
    ontap: (count: number) => void;
  }

  const { size, label, taps, ontap }: Props = $props();
  const count = tapCounter(() => taps);
</script>

<!-- A key that is held down must not count as taps. -->
<button
  class="icon"
  aria-label={label}
  onkeydown={(event) => event.repeat && event.preventDefault()}
  onclick={({ isTrusted, timeStamp }) => isTrusted && ontap(count(timeStamp))}
>
  <img src={iconOf(face.outward.profile)} alt="" width={size} height={size} draggable="false" />
</button>

<style>
  button.icon,
  button.icon:hover {
    flex: none;
    background: none;
    cursor: default;
    user-select: none;
  }
</style>
