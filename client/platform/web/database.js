// What the page keeps between visits, in IndexedDB: "keys", "files" by path, and the solo "records".

const VERSION = 1;

let database;

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export async function openDatabase() {
  const request = indexedDB.open("stackrun", VERSION);
  request.onupgradeneeded = () => {
    for (const store of ["keys", "files", "records"]) request.result.createObjectStore(store);
  };
  database = await resultOf(request);
  database.onversionchange = () => database.close();
}

function storeOf(name, mode) {
  return database.transaction(name, mode).objectStore(name);
}

function committed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export async function read(name, key) {
  return resultOf(storeOf(name).get(key));
}

export async function readAll(name) {
  const store = storeOf(name);
  const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
  return keys.map((key, index) => [key, values[index]]);
}

/** It is committed at once, so that it also holds when the page is closing. */
export async function write(name, key, value) {
  const store = storeOf(name, "readwrite");
  store.put(value, key);
  store.transaction.commit();
  return committed(store.transaction);
}

/** Gives what is there afterwards, which another tab may have put there first. */
export async function addIfAbsent(name, key, value) {
  const store = storeOf(name, "readwrite");
  const present = await resultOf(store.get(key));
  if (present === undefined) store.add(value, key);
  await committed(store.transaction);
  return present ?? value;
}
