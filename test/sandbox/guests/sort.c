// clang --target=wasm32 -O2 -mbulk-memory -nostdlib -Wl,--no-entry,--strip-all -o sort.wasm sort.c
#define COUNT 512

typedef unsigned (*Step)(unsigned);

static unsigned values[COUNT], spare[COUNT];

static unsigned xorshift(unsigned x) { x ^= x << 13; x ^= x >> 17; return x ^ (x << 5); }
static unsigned congruent(unsigned x) { return x * 1664525u + 1013904223u; }
static unsigned wide(unsigned x) { return (x * 0x9e3779b97f4a7c15ull) >> 29; }
static Step volatile steps[] = {xorshift, congruent, wide};

static void sort(unsigned *items, int count) {
  if (count < 2) return;
  int half = count / 2, left = 0, right = half;
  sort(items, half);
  sort(items + half, count - half);
  for (int at = 0; at < count; at++)
    spare[at] = right == count || (left < half && items[left] <= items[right]) ? items[left++] : items[right++];
  __builtin_memcpy(items, spare, count * sizeof *items);
}

__attribute__((export_name("work"))) unsigned work(unsigned seed) {
  int count = COUNT / 2 + seed % (COUNT / 2);
  __builtin_memset(values, 0, sizeof values);
  for (int at = 0; at < count; at++) values[at] = seed = steps[seed % 3](seed + at);
  sort(values, count);

  unsigned digest = 0;
  for (int at = 0; at < count; at++) {
    switch (values[at] % 5) {
      case 0: digest += values[at]; break;
      case 1: digest ^= values[at] >> 3; break;
      case 2: digest = digest * 31 + at; break;
      case 3: digest -= (unsigned)__builtin_sqrt(values[at]); break;
      default: digest = ~digest;
    }
  }
  return digest;
}
