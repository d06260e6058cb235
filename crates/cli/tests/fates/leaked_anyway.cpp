struct Part { Part() {} ~Part() {} };
void fail() { throw 1; }
int main() {
  Part *forgotten = new Part;
  try { fail(); } catch (int) {}
}
