// Finishes the sandbox: dates in UTC, no way to make code from text, and everything frozen.
(function (global) {
  const {defineProperty, freeze, getOwnPropertyDescriptor, getOwnPropertyNames, getOwnPropertySymbols, getPrototypeOf} = Object
  const method = (object, name, value) => defineProperty(object, name, {value, writable: true, configurable: true})

  function useUTC() {
    const Native = Date, proto = Date.prototype, parseNative = Date.parse
    for (const part of ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']) {
      proto['get' + part] = proto['getUTC' + part]
      proto['set' + part] = proto['setUTC' + part]
    }
    proto.getDay = proto.getUTCDay
    proto.getTimezoneOffset = () => 0
    delete proto.getYear
    delete proto.setYear
    proto.toString = proto.toLocaleString = proto.toUTCString
    proto.toDateString = proto.toLocaleDateString = function () { return this.toUTCString().replace(/ \S+ GMT$/, '') }
    proto.toTimeString = proto.toLocaleTimeString = function () { return this.toUTCString().replace(/.* (\S+ GMT)$/, '$1') }

    function parse(text) {
      text = String(text).trim()
      if (/^[\d+-]+$|(Z|GMT|UTC?|[ECMP][SD]T|\))$|:\d\d(\.\d+)? ?(GMT|UTC)?[+-]\d\d:?\d\d$/i.test(text)) return parseNative(text)
      return parseNative(text + (/^[\d+-]+T/.test(text) ? 'Z' : ' UTC'))
    }
    function UTCDate(...args) {
      if (!new.target) return new Native().toString()
      if (args.length > 1) return new Native(Native.UTC(...args))
      return typeof args[0] === 'string' ? new Native(parse(args[0])) : new Native(...args)
    }
    UTCDate.prototype = proto
    method(proto, 'constructor', UTCDate)
    global.Date = Object.assign(UTCDate, {now: Native.now, UTC: Native.UTC, parse})
  }

  // A frozen property cannot be shadowed by assignment, unless it is an accessor.
  function letShadow(proto, names) {
    for (const name of names) {
      const value = proto[name]
      seal(value)
      defineProperty(proto, name, {
        get() { return value },
        set(own) { defineProperty(this, name, {value: own, writable: true, enumerable: true, configurable: true}) },
      })
    }
  }

  const sealed = new Set(), pending = []
  function seal(v) {
    if ((typeof v === 'function' || typeof v === 'object' && v !== null) && !sealed.has(v)) {
      sealed.add(v)
      pending.push(v)
    }
  }
  function freezeAll() {
    while (pending.length > 0) {
      const object = freeze(pending.pop())
      seal(getPrototypeOf(object))
      for (const key of getOwnPropertyNames(object)) sealProperty(getOwnPropertyDescriptor(object, key))
      for (const key of getOwnPropertySymbols(object)) sealProperty(getOwnPropertyDescriptor(object, key))
    }
  }
  function sealProperty(p) {
    if (p.get || p.set) { seal(p.get); seal(p.set) } else seal(p.value)
  }

  useUTC()
  method(getPrototypeOf(seal), 'constructor', function Function() { throw new TypeError('scripts cannot make code from text') })
  for (const name of ['__proto__', '__defineGetter__', '__defineSetter__', '__lookupGetter__', '__lookupSetter__']) delete Object.prototype[name]
  delete Object.setPrototypeOf
  delete Symbol.for

  // Iterator helpers loop without calling the script, so nothing could stop them.
  const iterators = [[].values(), ''[Symbol.iterator](), new Map().keys(), new Set().keys(), ''.matchAll(/x/g)].map(getPrototypeOf)
  const iterator = getPrototypeOf(iterators[0])
  for (const name of getOwnPropertyNames(iterator)) delete iterator[name]
  iterators.forEach(seal)

  letShadow(Object.prototype, getOwnPropertyNames(Object.prototype))
  letShadow(Error.prototype, ['name', 'message', 'toString', 'constructor'])
  for (const kind of [TypeError, RangeError, ReferenceError, SyntaxError, URIError]) letShadow(kind.prototype, ['name', 'message'])
  seal(global)
  freezeAll()
})
