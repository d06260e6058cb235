// The skipped `delete` is in `save`, and not in its caller.
void save(int size) {
  int* buffer = new int[size];
  if (size > 1) throw size;
  delete[] buffer;
}
int main() {
  try { save(2); } catch (int) {}
}
