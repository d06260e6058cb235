struct Part { Part() {} ~Part() {} };
int main() {
  for (int turn = 0; turn < 2; turn++) {
    try {
      Part *skipped = new Part;
      if (turn == 1) throw turn;
      delete skipped;
    } catch (int) {}
  }
  Part *forgotten = new Part, *deleted = new Part;
  try { if (forgotten) throw 2; } catch (int) {}
  delete deleted;
}
