int load(int *address);

int load_or_zero(int *address) {
  __try {
    return load(address);
  } __except (_exception_code() == 0xC0000005) {
    return 0;
  }
}
