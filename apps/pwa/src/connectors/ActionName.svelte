<script lang="ts">
  import Exact from '../gate/Exact.svelte';

  const { of }: { of: { connector: string; action: string } } = $props();
</script>

<bdi dir="ltr"><Exact text={of.connector} />: <Exact text={of.action} /></bdi>
