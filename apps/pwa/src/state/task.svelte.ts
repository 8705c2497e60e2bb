import { explain } from '../locales/text.ts';

/** Something that a person started: whether it is under way, and why it failed. */
export class Task {
  isBusy = $state(false);
  problem = $state('');
  error = $state.raw<unknown>();

  /** Resolves with whether it worked. A second start while it runs is ignored. */
  async run(work: () => Promise<unknown>): Promise<boolean> {
    if (this.isBusy) return false;
    this.isBusy = true;
    this.refuse('');
    try {
      await work();
      return true;
    } catch (error) {
      this.error = error;
      this.problem = explain(error);
      return false;
    } finally {
      this.isBusy = false;
    }
  }

  refuse(problem: string): void {
    this.error = undefined;
    this.problem = problem;
  }
}
