blueprint key T {
  name = "key"
}
