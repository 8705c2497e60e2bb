// Machine-translated from the English catalogue.
import type { Catalogue } from './text.ts';

const figure = (count: number): string => count.toLocaleString('es-419');

const counted = (count: number, one: string, many = `${one}s`): string =>
  `${figure(count)} ${count === 1 ? one : many}`;

const throttles = {
  breaker_open: 'durante una pausa tras varias fallas',
  rate_limited: 'por llegar demasiado rápido',
  unattended: 'porque no había nadie',
  queue_full: 'porque había demasiadas en espera',
};

const BEYOND_A_WIPE =
  'Quedan el historial del navegador, el ícono instalado, la entrada en tu lista de llaves de acceso y el propio programa. Quítalos a mano.';
const WORN_BLOCKS =
  'La memoria flash puede conservar copias antiguas de datos cifrados donde ninguna app llega. Activa el cifrado de tu dispositivo.';

export const es: Catalogue = {
  card: {
    questions: {
      shell: '¿Ejecutar este comando?',
      connector: '¿Dejar que este conector actúe?',
      add_passkey: '¿Agregar esta llave de acceso?',
      remove_passkey: '¿Quitar esta llave de acceso?',
      policy: '¿Cambiar estas reglas?',
      add_provider: '¿Configurar Qwen así?',
      remove_provider: '¿Quitar Qwen?',
      qwen_test: '¿Conectar con Alibaba?',
      qwen_turn: '¿Enviar tu voz a Alibaba?',
      add_speech_server: '¿Agregar este servidor de voz?',
      remove_speech_server: '¿Quitar este servidor de voz?',
      speech_turn: '¿Enviar tu voz a este programa?',
      install_connector: '¿Instalar este conector?',
      enable_connector: '¿Activar este conector?',
      remove_connector: '¿Quitar este conector?',
      revoke_author: '¿Revocar a este autor?',
      approve_bot: '¿Dejar que este bot se ejecute?',
      add_model: '¿Configurar este modelo?',
      remove_model: '¿Quitar este modelo?',
      chat_open: '¿Conversar con este modelo?',
      chat_share: '¿Enviar esto al modelo?',
      chat_call: '¿Preguntar al modelo?',
      agent_tool: '¿Dejar que el agente haga esto?',
      admit_agent: '¿Dejar que este agente se conecte?',
      lease_edits: '¿Permitir ediciones en esta carpeta?',
      keep_open: '¿Mantener abiertas las aprobaciones?',
    },
    askers: {
      app: 'Se pidió en esta app',
      local: 'Lo pidió un programa que dice llamarse',
      connector: 'Lo pidió el conector',
      bot: 'Lo pidió el bot',
    },
    refusals: {
      not_found: 'Esa solicitud ya había terminado, así que tu aprobación no tuvo efecto.',
      wrong_passphrase: 'Esa frase secreta no funcionó, así que se rechazó la solicitud. No se hizo nada.',
      slow_down:
        'Hubo demasiados intentos con la frase secreta, así que se rechazó la solicitud. No se hizo nada.',
      needs_room:
        'No hay espacio para registrar la aprobación, así que no se hizo nada. Elimina una nota o borra detalles en Actividad.',
    },
    unverified: 'Sin verificar',
    secondsLeft: (seconds) => `${seconds === 1 ? 'Queda' : 'Quedan'} ${seconds} s`,
    onlyIfYours: 'Continúa solo si esperabas esto. Un comando puede hacer todo lo que tú puedes hacer.',
    approve: 'Aprobar',
    pressAgain:
      'Ese toque no contó, por si fue un accidente. Presiona Aprobar otra vez. Con teclado, usa la barra espaciadora.',
    approved: 'Aprobada',
    deny: 'Rechazar',
    denyAll: (count) => (count === 1 ? 'Rechazar 1' : `Rechazar las ${count}`),
    later: 'Después',
    waiting: (count) => `${counted(count, 'solicitud', 'solicitudes')} en espera`,
    review: 'Revisar',
  },

  action: {
    empty: 'vacío',
    folder: 'En la carpeta',
    program: 'Programa',
    files: 'Archivos que menciona',
    leadsTo: 'lleva a',
    variables: 'Variables agregadas',
    limits: 'Límites',
    limitsAre: (seconds, mebibytes) =>
      `${counted(seconds, 'segundo')}, ${mebibytes} MiB de salida, sin entrada. Se detiene al bloquear, también por inactividad.`,
    connector: 'Conector',
    action: 'Acción',
    input: 'Entrada',
    lastPasskey:
      'Esta es la última. Tus notas se conservan, pero se borran las claves de servicios guardadas y los permisos vigentes.',
    rules: {
      breakerFailures: 'Fallas antes de una pausa',
      breakerMinutes: 'Minutos que dura una pausa',
      asksPerMinute: 'Solicitudes por minuto',
      deadManActions: 'Solicitudes sin nadie presente',
      approvalSeconds: 'Segundos para responder',
      askPassphrase: 'Pedir también la frase secreta',
      commandSeconds: 'Segundos que puede durar un comando',
      commandOutputMiB: 'MiB de salida por comando',
      activityDays: 'Días que se guarda la actividad',
      dailyTokens: 'Tokens al día, para cada bot',
      toolWrites: 'Los modelos y agentes pueden proponer cambios',
      allowTools: 'Herramientas que siempre se ofrecen',
      denyTools: 'Herramientas que nunca se ofrecen',
      sanitizer: 'Revisar el texto que entra y sale de los modelos',
    },
    on: 'activado',
    off: 'desactivado',
    none: 'ninguna',
    noLimit: 'sin límite',
    fromTo: (from, to) => `de ${from} a ${to}`,
  },

  passkeys: {
    title: 'Llaves de acceso',
    lead: 'Una llave de acceso aprueba lo que otros programas piden hacer. Las notas nunca la necesitan, y nunca las desbloquea.',
    add: 'Agregar llave',
    added: 'Llave de acceso agregada',
    risksTitle: 'Antes de agregar una',
    risks: [
      'Cualquiera que abra este dispositivo con su huella, rostro o PIN puede usar una llave de acceso guardada en él.',
      'Una llave de acceso sincronizada llega a toda persona que comparta esa cuenta de Apple, de Google o del gestor de contraseñas, o que pueda entrar en ella.',
      'Puede aparecer como “Notas” en tu lista de llaves de acceso, y seguir ahí cuando esta app ya no esté.',
      'Lo más seguro es una llave de seguridad física con un PIN que solo tú conozcas.',
    ],
    whatWorksTitle: '¿Qué puedo usar?',
    whatWorks: {
      linux:
        'En Linux: una llave de seguridad USB con PIN, que no necesita cuenta. Chrome también puede usar un teléfono, por Bluetooth e internet. KeePassXC funciona si activas “Allow localhost with Passkeys” (permitir localhost), pero quizá no compruebe que eres tú.',
      windows:
        'En Windows: una llave de seguridad USB con PIN, o Windows Hello, que puedes activar en Configuración, Cuentas, Opciones de inicio de sesión.',
      apple:
        'En dispositivos Apple: una llave de seguridad con PIN, Touch ID o Face ID. Las llaves de acceso del llavero de iCloud se sincronizan con tu cuenta de Apple.',
      android:
        'En Android: una llave de seguridad con PIN, o el bloqueo de pantalla. Las llaves de acceso del Administrador de contraseñas de Google se sincronizan con tu cuenta de Google.',
    },
    name: 'Nombre',
    defaultName: (number) => `Llave ${number}`,
    thenApprove: 'Primero crea la nueva llave de acceso. Luego la aprobarás con una que ya tengas.',
    continue: 'Continuar',
    working: 'Esperando tu llave de acceso…',
    notUsed: 'No se usó ninguna llave de acceso, así que no se hizo nada. Puedes intentarlo de nuevo.',
    alreadyAdded: 'Ese dispositivo ya tiene una de tus llaves de acceso. Usa otro.',
    synced: 'Sincronizada',
    notSynced: 'Sin sincronizar',
    addedOn: (when) => `Agregada: ${when}`,
    usedOn: (when) => `Último uso: ${when}`,
    neverUsed: 'Aún sin usar',
    fingerprint: 'Huella de la clave',
    remove: 'Quitar llave',
    removed: 'Se quitó la llave de acceso',
    lost: 'Las perdí todas',
    resetTitle: '¿Quitar todas las llaves de acceso?',
    resetBody:
      'Tus notas se conservan. Se borran las claves de servicios guardadas y los permisos vigentes, y en el próximo desbloqueo se avisará que se hizo esto.',
    reset: 'Restablecer',
    clearedTitle: 'Se quitaron todas las llaves de acceso',
    cleared: (when) =>
      `Esto ocurrió el ${when}. Tus notas se conservaron. Si no fuiste tú, alguien tiene tu frase secreta o una llave de acceso: cambia la frase y revisa las llaves en Ajustes. Este aviso aparece en cada desbloqueo durante una semana.`,
  },

  rules: {
    title: 'Aprobaciones',
    lead: 'Cada cambio aquí necesita tu llave de acceso.',
    inConfig: 'Definido en config.toml.',
    proposedTitle: 'config.toml pide un cambio',
    proposed: 'Cualquier programa puede editar ese archivo, así que esto espera tu decisión.',
    reviewProposal: 'Revisar el cambio',
    configProblemTitle: 'No se pudo usar config.toml',
    stillInForce: 'Las reglas de aquí siguen vigentes.',
  },

  activity: {
    title: 'Actividad',
    lead: 'Notas no envía nada fuera de este dispositivo, salvo lo que aparece aquí. Un comando que apruebes puede enviar cosas por su cuenta.',
    waitingTitle: 'Esperan tu respuesta',
    leasesTitle: 'Permisos vigentes',
    noLeases: 'Ninguno. Se pide permiso para todo, cada vez.',
    leaseLeft: (until, uses) =>
      `Solo lectura, hasta: ${until}. ${uses === 1 ? 'Queda' : 'Quedan'} ${counted(uses, 'uso')}.`,
    chatLeft: (until) => `Una conversación, hasta: ${until}.`,
    editsLeft: (until) => `Cualquier programa puede editar archivos, hasta: ${until}.`,
    revoke: 'Revocar',
    historyTitle: 'Historial',
    empty: 'No se ha pedido ni ejecutado nada.',
    brokenTitle: 'Este historial no está íntegro',
    broken: 'Se cambiaron, movieron o quitaron entradas, así que quizá no muestre todo lo que pasó.',
    deeds: {
      shell: 'Comando',
      connector: 'Conector',
      add_passkey: 'Agregar una llave de acceso',
      remove_passkey: 'Quitar una llave de acceso',
      policy: 'Cambio de reglas',
      add_provider: 'Configurar Qwen',
      remove_provider: 'Quitar Qwen',
      qwen_test: 'Prueba de conexión',
      qwen_turn: 'Pregunta a Qwen',
      add_speech_server: 'Agregar un servidor de voz',
      remove_speech_server: 'Quitar un servidor de voz',
      speech_turn: 'Uso del servidor de voz',
      install_connector: 'Instalar un conector',
      enable_connector: 'Activar un conector',
      remove_connector: 'Quitar un conector',
      revoke_author: 'Revocar a un autor',
      approve_bot: 'Aprobar un bot',
      add_model: 'Configurar un modelo',
      remove_model: 'Quitar el modelo',
      chat_open: 'Iniciar una conversación',
      chat_share: 'Compartir con el modelo',
      chat_call: 'Pregunta al modelo',
      agent_tool: 'Acción de un agente',
      admit_agent: 'Conectar un agente',
      lease_edits: 'Permitir ediciones',
      keep_open: 'Mantener abiertas las aprobaciones',
    },
    events: {
      throttled: 'Solicitudes rechazadas sin mostrarse',
      first_passkey: 'Se agregó la primera llave de acceso, con la frase secreta',
      passkeys_reset: 'Se quitaron todas las llaves de acceso, con la frase secreta',
      policy_tightened: 'config.toml hizo más estrictas las reglas',
      lease_revoked: 'Permiso vigente retirado',
      exported: 'Entradas exportadas',
      receipt_saved: 'Comprobante guardado en un archivo',
      details_erased: 'Se borraron algunos detalles de este historial',
    },
    reasons: {
      bad_assertion: 'la aprobación no era válida',
      cancelled: 'quien hizo la solicitud la retiró',
      cannot_start: 'no se pudo iniciar',
      changed: 'algo cambió después de mostrarse',
      denied: 'rechazaste la solicitud',
      forbidden: 'no estaba permitido',
      key_closed: 'esa llave de acceso no pudo abrir la clave',
      locked: 'Notas se bloqueó',
      provider_key: 'la clave fue rechazada',
      provider_unreachable: 'no se pudo conectar',
      provider_untrusted: 'la conexión no era segura',
      proxy_failed: 'el proxy no se conectó',
      no_app: 'no había ninguna ventana abierta',
      model_busy: 'el modelo estaba ocupado',
      model_key: 'la clave fue rechazada',
      model_slow: 'el modelo tardó demasiado',
      model_unreachable: 'no se pudo conectar',
      over_budget: 'la conversación había agotado sus tokens',
      over_daily_limit: 'se agotaron los tokens del día',
      no_passkey: 'no había llave de acceso',
      bad_manifest: 'su manifiesto tiene un error',
      bad_module: 'su código fue rechazado',
      bad_signature: 'su firma fue rechazada',
      not_permitted: 'fue más allá de lo que declaró',
      over_fuel: 'hizo demasiado trabajo',
      over_memory: 'usó demasiada memoria',
      toxic: 'pidió dos capacidades que juntas son peligrosas',
      over_output: 'produjo demasiada salida',
      over_time: 'tardó demasiado',
      revoked: 'se retiró el permiso',
      timed_out: 'nadie respondió a tiempo',
      too_long_to_show: 'era demasiado grande para mostrarse',
      wrong_passphrase: 'la frase secreta no era correcta',
    },
    erased: 'Detalles borrados',
    request: 'Solicitud',
    turnedAway: (count, throttle) => `${counted(count, 'solicitud', 'solicitudes')} ${throttles[throttle]}`,
    states: {
      waiting: 'En espera',
      running: 'En curso',
      ran: 'Se ejecutó',
      done: 'Se hizo',
      notDone: 'No se hizo',
      stopped: 'Se detuvo',
      unknown: 'Empezó; final desconocido',
    },
    because: (reason) => `Porque ${reason}.`,
    exitCode: (code) =>
      code === 0 ? 'Informó que terminó bien.' : `Informó de un problema (código de salida ${code}).`,
    sent: (seconds, host) =>
      seconds === 0
        ? 'No se envió nada de tu voz.'
        : `Se enviaron ${seconds.toFixed(1)} s de tu voz ${host === undefined ? 'al proveedor' : `a ${host}`}.`,
    details: 'Detalles',
    receipt: 'Comprobante',
    receiptTitle: '¿Guardar el comprobante en un archivo?',
    receiptBody:
      'Demuestra que tu llave de acceso aprobó exactamente esto. El archivo no está cifrado y muestra la solicitud completa.',
    download: 'Descargar',
    erase: 'Borrar detalles',
    eraseAll: 'Borrar todos los detalles',
    eraseTitle: '¿Borrar los detalles?',
    eraseBody:
      'Lo que se pidió y su comprobante se borrarán para siempre. La hora y el resultado se conservan.',
  },

  qwen: {
    ask: 'Preguntar a Qwen',
    name: 'Qwen',
    stages: {
      approving: 'Esperando tu aprobación',
      connecting: 'Conectando…',
      starting: 'Iniciando…',
      listening: 'Enviando tu voz',
      answering: 'Respondiendo…',
      over: '',
    },
    you: 'Tú, según lo que oyó Qwen',
    answer: 'Respuesta de Qwen. Puede tener errores.',
    answered: 'Qwen respondió. Nada de esto se guarda.',
    noAnswer: 'La respuesta de Qwen no tenía palabras.',
    cut: 'La respuesta era demasiado larga y se cortó.',
    noTranscript: 'Qwen no dio una transcripción de lo que dijiste.',
    aloud: 'En voz alta',
    use: 'Usar transcripción',
    used: 'Se agregó a tu nota. Aún no se ha guardado.',
    changed: 'Tu nota cambió desde que preguntaste, así que no se agregó nada.',
    append: 'Agregar al final',
    close: 'Cerrar',
    stopped: 'Se detuvo. Ya no se envía nada más.',
    stoppedWhenHidden: 'Esto se detuvo cuando saliste de la ventana. Ya no se envía nada más.',
    noMicrophone:
      'Falta el micrófono o dejó de funcionar, así que esto se detuvo. Revísalo y vuelve a preguntar.',
  },

  disclosure: {
    regions: { singapore: 'Singapur', beijing: 'Pekín' },
    whereKept: {
      singapore: 'Se almacena en Singapur y se procesa en cualquier lugar fuera de China continental.',
      beijing: 'Se almacena y se procesa en China continental.',
    },
    to: 'Se envía a',
    company: 'Alibaba Cloud (Model Studio)',
    local:
      'Esa dirección es un programa de esta computadora que no está verificado. Recibe la clave y puede pasarle datos a cualquiera.',
    proxy: 'A través del proxy',
    settings: 'Ajustes',
    workspace: 'espacio de trabajo',
    voice: 'voz',
    key: 'huella de la clave',
    sent: 'Qué se envía',
    sentInTurn: 'Tu voz, por un turno, mientras hablas. También la clave de API y los ajustes de arriba.',
    sentInTest: 'La clave de API y los ajustes de arriba. Nada de audio.',
    sentInSetUp: 'Nada por ahora. Se pide permiso para cada uso.',
    addressSeen: 'Alibaba también ve la dirección de internet de esta computadora.',
    sentInRemoval: 'Nada. La clave se borra de este dispositivo y sigue siendo válida en Alibaba.',
    notSent: 'No se envían notas, borradores, archivos, historial ni instrucciones.',
    retention:
      'Alibaba puede conservar lo que digas, por un tiempo que no indica. Lo enviado no se puede retirar.',
    limitsAre: (place, speech, answer, total) =>
      `Una sola vez, en esta ventana (${place}). Hasta ${speech}\u00a0s de voz y ${answer}\u00a0s de respuesta. Termina a más tardar ${total}\u00a0s después de tu aprobación.`,
  },

  provider: {
    title: 'Qwen',
    lead: 'Opcional. “Preguntar a Qwen” envía tu voz al modelo en la nube de Alibaba, un turno aprobado a la vez. Grabar nunca la envía.',
    needsPasskey: 'Primero agrega una llave de acceso.',
    setUp: 'Configurar Qwen',
    change: 'Cambiar o reingresar la clave',
    region: 'Región',
    model: 'Modelo',
    voice: 'Voz',
    workspace: 'Espacio de trabajo (opcional)',
    usual: 'La opción habitual',
    key: 'Clave de API',
    advanced: 'Proxy o intermediario',
    proxy: 'Proxy SOCKS5, como Tor',
    endpoint: 'Dirección en esta computadora',
    added: 'Qwen está configurado',
    test: 'Probar conexión',
    works: 'La conexión funciona. Se aceptaron la clave, la región y el modelo.',
    remove: 'Quitar Qwen',
    removed: 'Se quitó Qwen',
    byPasskey: 'Protegida por tu llave de acceso',
    byPasskeyMeans: (names) =>
      `Incluso con Notas sin bloquear, la clave no se puede leer sin la aprobación de: ${names}.`,
    byVault: 'Protegida por tu frase secreta',
    byVaultMeans:
      'Ninguna llave de acceso de aquí puede proteger una clave, así que se puede leer siempre que Notas esté sin bloquear. Usarla sigue requiriendo tu aprobación.',
    closed: 'No se puede abrir',
    closedMeans: 'Ya no están las llaves de acceso que podían abrir esta clave. Ingrésala de nuevo.',
  },

  looks: { notes: 'Notas', calculator: 'Calculadora', files: 'Archivos', sayso: 'Sayso' },
  on: 'Activado',
  off: 'Desactivado',
  safetyTitle: 'Seguridad',
  limitsTitle: 'Conviene saber',

  calculator: {
    keys: {
      C: 'Borrar',
      '⌫': 'Retroceso',
      '%': 'Porcentaje',
      '÷': 'Dividir',
      '×': 'Multiplicar',
      '−': 'Menos',
      '+': 'Más',
      '±': 'Cambiar signo',
      '.': 'Punto',
      '=': 'Igual',
    },
    error: 'Error',
  },

  filesCover: {
    folders: {
      Descargas: [
        'Guía de inicio rápido.pdf',
        'Léame impresora.txt',
        'Menú.pdf',
        'terminos (1).pdf',
        'terminos.pdf',
      ],
      Documentos: [
        'Días de reciclaje.pdf',
        'Garantía.pdf',
        'Horario de autobuses.pdf',
        'Manual licuadora.pdf',
      ],
      Imágenes: ['Fondo de pantalla.jpg', 'Muestra 1.jpg', 'Muestra 2.jpg'],
      Música: [],
      Recetas: ['Arroz con leche.pdf', 'Sopa de lentejas.pdf'],
      Videos: [],
    },
    home: 'En este dispositivo',
    search: 'Buscar archivos',
    none: 'No hay archivos',
    cannotOpen: 'Ninguna app puede abrir este archivo',
    items: (count) => (count === 0 ? 'Vacía' : counted(count, 'elemento')),
  },

  hiding: {
    title: 'Salida rápida',
    lead: 'Presiona Ocultar, el atajo, o Shift tres veces. Todas las ventanas se cubren y se bloquean, la grabación se detiene y tu borrador se conserva.',
    shortcut: 'Atajo',
    pressKeys: 'Selecciona el cuadro y presiona las teclas que quieras.',
    unusable:
      'Esas teclas no se pueden usar. Mantén Ctrl o Alt con una letra que el navegador no necesite, o usa una tecla de función (F).',
    systemWide: 'También con otra ventana al frente',
    byHand:
      'En este escritorio hay que configurarlo a mano. En sus ajustes de teclado, haz que el atajo ejecute el comando de abajo. “sayso shortcut” muestra los pasos.',
    limits: [
      'La ventana sigue abierta y la app queda en el historial del navegador.',
      'Cambiar a otra app solo cubre la pantalla. No bloquea.',
      'Un atajo para todas las ventanas aparece en los ajustes de teclado del escritorio como “Clear screen” (limpiar pantalla).',
    ],
  },

  disguise: {
    title: 'Disfraz',
    lead: 'Elige el nombre, el ícono y la primera pantalla que ven otras personas.',
    beforeInstalling: 'Elige cómo se ve',
    installed: 'Elige antes de instalar: una app instalada conserva su nombre y su ícono.',
    windowTitle: 'Título de la ventana',
    waysIn: {
      notes: 'Se abre en la pantalla de desbloqueo.',
      calculator:
        'Se abre como una calculadora que funciona. Para entrar, presiona menos tres veces y luego igual.',
      files:
        'Se abre como una lista de archivos comunes. Para entrar, busca tres puntos (...) y presiona Enter.',
      sayso: 'Sin disfraz: se abre en la pantalla de desbloqueo, con su nombre real.',
    },
    limits: [
      'Para cambiar el nombre y el ícono de una app instalada, quítala e instálala de nuevo. Si el navegador ofrece borrar sus datos, di que no.',
      'Engaña a simple vista, pero no a quien conozca esta app o revise el dispositivo.',
      'Los nombres anteriores quedan en el historial del navegador.',
    ],
  },

  backup: {
    title: 'Respaldo',
    summary: 'Un solo archivo cifrado',
    lead: 'Pone todo en un archivo, cifrado con su propia frase secreta. Guárdalo fuera de este dispositivo.',
    unprotected: (count) =>
      count === 0 ? 'No hay notas pendientes de respaldo' : `${counted(count, 'nota')} sin respaldo`,
    never: 'Aún no se ha comprobado ningún respaldo.',
    last: (when) => `Última comprobación: ${when}`,
    passphrase: 'Frase secreta del respaldo',
    first: 'Respaldar primero',
    make: 'Crear respaldo',
    making: 'Cifrando…',
    nowCheck:
      'El archivo está en tus descargas. Elígelo ahora para comprobar que se guardó completo y que se abre.',
    check: 'Comprobar archivo',
    checking: 'Comprobando…',
    otherFile: 'Ese es otro respaldo. Elige el archivo que se acaba de guardar.',
    again: 'Empezar de nuevo',
    provenTitle: 'El respaldo se abre',
    proven: 'Para restaurarlo necesitas la frase secreta del respaldo y luego la de siempre.',
    limits: [
      'Contiene todo lo que abre aquí cualquier frase secreta, tal como está ahora. Las notas que elimines después seguirán en él.',
      'Alguien puede encontrar el archivo, y su registro en las descargas del navegador. Un borrado total no los alcanza.',
      'Sin las dos frases secretas, nadie puede abrirlo.',
    ],
  },

  restore: {
    title: 'Restaurar un respaldo',
    choose: 'Elegir archivo',
    chooseFirst: 'Primero elige el archivo de respaldo.',
    action: 'Restaurar',
    working: 'Restaurando…',
    done: 'Se restauró. Desbloquea con tu frase secreta de siempre.',
  },

  travel: {
    title: 'Viaje',
    summary: 'Respalda y no dejes nada aquí',
    lead: 'Antes de un viaje, crea un respaldo, compruébalo y borra todo lo de aquí. Restáuralo después en cualquier dispositivo, desde la pantalla de bienvenida.',
    wipe: 'Borrar todo aquí',
    confirmTitle: '¿Borrar todo lo de aquí?',
    confirm:
      'El respaldo será la única copia. Sácalo de este dispositivo y asegúrate de saber las dos frases secretas.',
    wipeNow: 'Borrar',
    outOfDate:
      'Se guardó algo después de ese respaldo, así que no se borró nada. Regresa y crea el respaldo de nuevo.',
    limits: [
      'Hazlo en casa. Borrar datos o engañar ante las autoridades puede ser un delito.',
      'No necesitarás tu llave de acceso para restaurar.',
      BEYOND_A_WIPE,
      WORN_BLOCKS,
    ],
  },

  duress: {
    title: 'Segunda frase secreta',
    summary: 'Abre otro conjunto de notas',
    lead: 'Si alguien te obliga a desbloquear, una segunda frase secreta abre otro conjunto de notas, que funciona igual que este. Usarla no borra nada.',
    destroys:
      'Configurar esto destruye, para siempre, todo lo que hoy abre cualquier otra frase secreta. Las notas que están abiertas se conservan.',
    word: 'reemplazar',
    orType: (word) => `O escribe “${word}” para seguir sin respaldo`,
    notConfirmed: (word) => `Crea un respaldo o escribe “${word}”. No se cambió nada.`,
    steps: {
      backup: 'Crea un respaldo',
      notes: 'Escribe algunas notas comunes',
      passphrases: 'Elige la segunda frase secreta',
      done: 'Todo listo',
    },
    ownWords:
      'Un cuaderno vacío se ve raro. Usa tus propias palabras, y nada que pueda perjudicarte. Las notas llevarán fechas de las últimas semanas. Omite las que quieras.',
    prompts: [
      'Una lista de compras',
      'Algo por hacer esta semana',
      'Una comida, película o canción por descubrir',
      'Una idea para un regalo',
      'Algo un poco privado, que explique el bloqueo',
    ],
    action: 'Configurar',
    done: 'Prueba ahora la segunda frase secreta y agrega una nota allí de vez en cuando. En estas notas no queda registro de que hiciste esto.',
    tryIt: 'Bloquear y probar',
    limits: [
      'Sirve ante alguien que mira la pantalla. Un archivo de almacenamiento que creció, copias de los archivos de distintos días o saltos en el contador de usos de una llave de acceso pueden sugerir que hay más.',
      'Quien conozca esta app sabe que puede hacer esto. Y quien tenga cualquiera de las dos frases puede destruir las otras notas, así que guarda un respaldo.',
      'Tus llaves de acceso, tal como están ahora, funcionarán en ambos conjuntos. Los cambios posteriores solo se aplican a uno.',
      'Engañar a las autoridades puede ser un delito.',
    ],
  },

  panic: {
    title: 'Borrado de emergencia',
    lead: 'Si está activado, tocar rápido varias veces el ícono de la app borra para siempre todas las notas, de cualquier frase secreta. No pregunta nada y funciona con la app bloqueada.',
    limitsTitle: 'Lo que no puede borrar',
    limits: [
      BEYOND_A_WIPE,
      'Quedan los respaldos y las exportaciones, y también las copias de seguridad de tu dispositivo.',
      WORN_BLOCKS,
      'Cualquiera que toque el ícono desencadena el borrado. Borrar datos ante las autoridades puede ser un delito.',
    ],
    taps: 'Número de toques',
    practice: 'Práctica',
    practiceHint: 'Toca rápido este ícono varias veces. No borra nada.',
    soFar: (taps, wanted) => `${taps} de ${wanted}`,
    practised: 'Así habría funcionado. No se borró nada.',
    isOn: (taps) =>
      `Activado: con ${counted(taps, 'toque rápido', 'toques rápidos')} en el ícono de arriba se borra todo.`,
    isOff: 'Desactivado: tocar el ícono no hace nada.',
    arm: 'Activar',
    disarm: 'Desactivar',
    backUpFirst: 'Después de un borrado total, solo un respaldo puede recuperar tus notas.',
    skipBackup: 'Seguir sin respaldo',
    failed: 'Eso no terminó, y puede que nada haya cambiado. Inicia la app e inténtalo de nuevo.',
    partly: 'Eso no terminó.',
  },

  ephemeral: {
    title: 'No guardar nada',
    lead: 'En este modo todo funciona, pero no se almacena nada en el dispositivo y tus notas guardadas no se tocan.',
    strip: 'No se guarda nada: al cerrar el programa se pierde todo. Cerrar esta ventana solo bloquea.',
    atNextStart: 'Ofrecer esto en cada inicio',
    isOn: 'Está activado ahora. Para conservar lo que hay aquí, crea un respaldo.',
    confirmTitle: '¿No guardar nada esta vez?',
    confirm:
      'Un ajuste pide un cuaderno temporal y vacío, que se pierde cuando la app se detiene. Tus notas guardadas están a salvo en ambos casos. “No guardar nada” solo funciona en la ventana que se abrió al iniciar la app.',
    usual: 'Abrir mis notas guardadas',
    keepNothing: 'No guardar nada',
    passkey:
      'Una llave de acceso que agregues aquí seguirá en tu lista de llaves cuando este cuaderno ya no exista.',
    limits: [
      'Cerrar la ventana solo bloquea. Todo desaparece cuando se detiene el programa en la terminal.',
      'Las llaves de acceso que agregues permanecen, igual que el historial del navegador. Una ventana privada evita el historial.',
      'Desde aquí, el borrado de emergencia solo alcanza tus notas guardadas si ya estaba activado para ellas.',
      'El sistema aún puede pasar datos de la memoria al disco, salvo que el disco esté cifrado.',
    ],
  },

  errorsWithNoHost: {
    damaged:
      'Las notas guardadas en este navegador están dañadas. No se escribió nada sobre ellas. Restaura un respaldo en otro navegador.',
    disk_failed:
      'El navegador no permitió usar su almacenamiento. No se perdió nada de lo que guardaste. Recarga la página. Una ventana privada quizá no lo permita.',
    disk_full:
      'El navegador ya no tiene espacio. No se perdió nada. Libera espacio en este dispositivo e inténtalo de nuevo.',
    in_use: 'Otra pestaña tiene abiertas estas notas. No se cambió nada. Ciérrala e inténtalo de nuevo.',
  },

  document: {
    title: 'Registro de hechos',
    caveat: 'Un registro personal. Las horas de registro provienen del reloj del propio dispositivo.',
    entry: (number) => `Entrada ${number}`,
    person: (number) => `[Persona ${number}]`,
    machineHeard: 'Parte de esto fue convertido de voz a texto por una máquina.',
    kinds: { heard: 'Tal como lo oyó la máquina', saved: 'Versión anterior' },
    fields: {
      text: 'Texto',
      happened: 'Ocurrió',
      recorded: 'Se registró',
      edited: 'Última edición',
      place: 'Lugar',
      people: 'Personas',
      officer: 'Agente',
      report: 'Número de denuncia',
      tags: 'Etiquetas',
      notebook: 'Cuaderno',
      attachments: 'Adjuntos',
      recordings: 'Grabaciones',
      revisions: 'Versiones anteriores',
    },
  },

  language: {
    title: 'Idioma',
    auto: 'El del dispositivo',
    machineTranslated:
      'Esta traducción la hizo una máquina y puede tener errores. Grabar solo entiende inglés.',
  },

  browserOnly: {
    atFirst:
      'Tus notas se guardarán solo en este navegador. Primero instala la app desde su menú, y crea respaldos: al borrar los datos del navegador se borran las notas.',
    reminder: (count) => `${counted(count, 'nota')} solo en este navegador.`,
    mayEvict: 'El navegador puede borrar tus notas si le falta espacio.',
    backUp: 'Respaldar',
    trust:
      'Quien administra este sitio no puede ver tus notas, pero podría cambiar la app para verlas. También ve tu dirección de internet cuando la app se abre con conexión.',
  },

  details: {
    title: 'Detalles',
    lead: 'Todo esto es opcional. La hora en que guardas se registra sola.',
    happenedOn: 'Día en que ocurrió',
    happened: 'Hora o momento aproximado',
    roughly: 'De noche, por Semana Santa…',
    place: 'Lugar',
    people: 'Personas',
    officer: 'Agente',
    report: 'Número de denuncia',
    tags: 'Etiquetas',
    tagsHint: (most) => `Hasta ${most}, separadas por comas`,
    notebook: 'Cuaderno',
    notebookHint: 'Elige uno o nombra uno nuevo',
    saveAll: 'Guardar con detalles',
    happenedOnDay: (day) => `Ocurrió: ${day}`,
    recordedAt: (moment, zone) => `Se registró: ${moment}${zone ? ` (${zone})` : ''}`,
  },

  files: {
    title: 'Adjuntos',
    attach: 'Adjuntar',
    sealing: 'Cifrando el archivo…',
    remove: (name) => `Quitar ${name}`,
    show: 'Mostrar',
    listen: 'Escuchar',
    exportToOpen: 'Exportar para abrir',
    cannotShow: 'Esto no se puede mostrar aquí. Expórtalo para abrirlo en otro lugar.',
    wrongKind: (name) => `No se adjuntó ${name}: está vacío, o no es una imagen ni un PDF.`,
    tooLarge: (name) => `No se adjuntó ${name}: el límite es de 500 MB.`,
    tooMany: 'En una nota caben 30 adjuntos. Pon el resto en otra nota.',
    recording: 'Grabación',
    keepRecording: 'Conservar la grabación',
    keepRecordingMeans:
      'En esta nota, el audio de Grabar se guarda cifrado junto al texto. Grabar a otras personas puede ser ilegal.',
    notAttached: 'Esto no se adjuntó, así que conserva los originales e inténtalo de nuevo:',
    notDrawn: 'este navegador no puede mostrar esta imagen. Un paquete sí puede incluirla.',
    recordingLost: 'No se pudo conservar parte del audio. Las palabras se conservan.',
  },

  revisions: {
    title: 'Versiones anteriores',
    lead: 'Se conservan hasta que elimines la nota, y solo se exportan si tú lo eliges.',
    restore: 'Restaurar',
    restored: 'Se restauró. El texto reemplazado está en Versiones anteriores.',
  },

  filters: {
    title: 'Filtrar',
    order: 'Orden',
    byRecorded: 'Por fecha de registro',
    byHappened: 'Cronología: por cuándo ocurrió',
    timeline: 'Cronología',
    from: 'Desde',
    to: 'Hasta',
    tag: 'Etiqueta',
    any: 'Cualquiera',
    all: 'Todas',
    unfiled: 'Sin cuaderno',
    withFiles: 'Con adjuntos',
    clear: 'Limpiar',
  },

  exporting: {
    title: 'Imprimir o exportar',
    one: 'Exportar',
    titleOf: (count) => `Exportar ${counted(count, 'entrada')}`,
    chosen: (count) => (count === 0 ? 'Toca las entradas que quieras incluir' : counted(count, 'elegida')),
    chooseAll: 'Elegir todas',
    chooseOne: 'Elige al menos una entrada.',
    tooMany: 'En una exportación caben 10,000 entradas y 4,000 archivos. Elige menos.',
    format: 'Formato',
    formats: {
      print: 'Páginas impresas o PDF',
      csv: 'Hoja de cálculo (CSV)',
      markdown: 'Texto (Markdown)',
      bundle: 'Paquete firmado',
    },
    formatsAre: {
      print:
        'Para leer. Las imágenes se muestran, sin su ubicación. De los demás archivos solo aparece el nombre.',
      csv: 'Una fila por entrada. De los archivos solo aparece el nombre.',
      markdown: 'Un solo archivo de texto. De los archivos solo aparece el nombre.',
      bundle:
        'Las entradas con sus archivos originales, firmados para que se note cualquier cambio posterior.',
    },
    seal: 'Cifrar con una frase secreta',
    strip: 'Quitar la ubicación de las fotos',
    keepMeans: 'Una foto original puede indicar dónde se tomó, y ese lugar podría ser donde vives.',
    stripMeans:
      'Las fotos se vuelven a generar, así que dejan de ser las originales. Los PDF no cambian, y en una imagen aún puede verse un lugar.',
    cannotStrip: (name) =>
      `No se pudo quitar la ubicación de ${name}, así que no se exportó nada. Deja fuera esa entrada o los adjuntos.`,
    include: 'Incluir',
    redact: 'Ocultar nombres',
    names: 'Nombres, uno por línea',
    redactMeans:
      'Solo se reemplazan los nombres escritos así, y nunca dentro de imágenes, PDF o grabaciones. Busca en la vista previa apodos y nombres mal transcritos.',
    preview: 'Vista previa',
    more: (count) => `Ver más (${count === 1 ? 'queda' : 'quedan'} ${figure(count)})`,
    plainTitle: 'Esto no estará cifrado',
    plain:
      'Cualquiera que encuentre el archivo o el papel puede leerlo. Las impresoras y las descargas pueden conservar copias que un borrado total no alcanza. Si llega a un tribunal, la otra parte podría verlo.',
    print: 'Imprimir',
    working: 'Preparando…',
    doneTitle: 'Todo listo',
    printed:
      'En la ventana de impresión, elige una impresora o “Guardar como PDF”. Nadie puede asegurar que un tribunal lo acepte.',
    printAgain: 'Imprimir de nuevo',
    downloaded: 'El archivo está en tus descargas. Elimínalo de ahí cuando lo hayas entregado.',
    tellKey:
      'Esta clave firma todos tus paquetes. Dásela por otro medio a quien los reciba, para que pueda saber que un paquete es tuyo. Haz lo mismo con la frase secreta del paquete, si tiene una.',
    recorded: (count, format, isEncrypted) =>
      `${counted(count, 'entrada')}. ${format}, ${isEncrypted ? 'con cifrado' : 'sin cifrar'}.`,
  },

  check: {
    title: 'Comprobar un paquete',
    summary: 'Mira si una exportación fue modificada',
    lead: 'El archivo se comprueba en este dispositivo y no se envía a ningún lado.',
    choose: 'Elegir paquete',
    passphrase: 'Frase secreta del paquete',
    action: 'Comprobar',
    valid: 'No se ha modificado nada',
    invalid: 'No confíes en este paquete',
    signedBy: (count) =>
      `${count === 1 ? 'Su único archivo está tal como lo' : `Sus ${figure(count)} archivos están tal como los`} firmó esta clave. Compárala con la que te dio quien lo envió:`,
    proves:
      'Una firma demuestra que los archivos no han cambiado desde que los firmó quien tiene la clave. No demuestra quién es esa persona, cuándo se escribió algo ni que sea cierto.',
    faults: {
      unreadable: 'No es un paquete completo.',
      signature: 'Su lista de archivos no es la que se firmó.',
      changed: 'Se modificó este archivo:',
      missing: 'Falta este archivo:',
      added: 'Se agregó este archivo:',
    },
  },

  importing: {
    title: 'Importar',
    summary: 'Texto, audio o las notas de un respaldo',
    filesTitle: 'Archivos de texto y audio',
    files:
      'Cada archivo se convierte en una nota. El audio se pasa a texto en este dispositivo, solo en inglés, y no se conserva. Los archivos originales se quedan donde están, sin cifrar.',
    choose: 'Elegir archivos',
    problems: {
      not_utf8:
        'No se importó: no es texto UTF-8. Guárdalo de nuevo como texto sin formato, con codificación UTF-8.',
      empty: 'No se importó: está vacío.',
      too_long: 'No se importó: es más largo de lo que cabe en una nota. Divídelo.',
      bad_audio: 'No se importó: este navegador no puede leer ese audio. Prueba con WAV o MP3.',
      long_audio: 'No se importó: el límite para audio comprimido es de 30 MB. Divídelo o guárdalo como WAV.',
      no_speech: 'No se importó: no se oyó hablar en inglés.',
    },
    mergeTitle: 'Notas de un respaldo',
    merge:
      'Agrega lo que falta aquí, sin duplicados. Si una nota cambió en ambos lugares, se conservan las dos versiones. Las que eliminaste aquí vuelven.',
    itsPassphrase: 'Frase secreta que desbloquea esas notas',
    mergeAction: 'Agregar las notas',
    merging: 'Agregando…',
    merged: (changed, same) =>
      `Agregadas o actualizadas: ${figure(changed)}. Ya estaban aquí: ${figure(same)}.`,
    notWhole: 'Parte de ese respaldo está dañada, así que pueden faltar algunas notas.',
  },

  speechServer: {
    title: 'Servidor de voz',
    lead: 'Opcional, para idiomas distintos del inglés. Es un programa aparte en esta computadora, como Speaches o whisper.cpp. Tú apruebas cada uso.',
    needsPasskey: 'Necesita una llave de acceso.',
    setUp: 'Configurar servidor de voz',
    remove: 'Quitar servidor de voz',
    address: 'Dirección',
    language: 'Código de idioma (opcional)',
    use: 'Otro idioma',
    unverified:
      'Cualquier programa de esta computadora podría estar en esa dirección. Puede conservar tu voz o reenviarla.',
    sent: 'Tu voz, cuando presionas Detener. También los ajustes de arriba.',
    limitsAre: (place, seconds) =>
      `Una sola vez, en esta ventana (${place}). Hasta ${seconds} s de voz. Si ocultas la app o sales antes de que llegue el texto, lo que dijiste se pierde.`,
    stages: {
      approving: 'Esperando tu aprobación',
      connecting: 'Iniciando…',
      starting: 'Iniciando…',
      listening: 'Grabando',
      answering: 'Pasando a texto…',
      over: '',
    },
  },

  detailedErrors: {
    bad_bot: 'No se guardó nada.',
    bad_config: 'No se hizo nada.',
    bad_input: 'No se hizo nada.',
    bad_manifest: 'No se instaló.',
    bad_module: 'Este conector no se puede usar.',
    bad_signature: 'No se puede confiar en este conector.',
    cannot_start: 'El comando no se ejecutó.',
    guest_failed: 'El conector falló.',
    not_permitted: 'Se detuvo el conector.',
    over_fuel: 'El conector hizo demasiado trabajo, así que se detuvo.',
    over_memory: 'El conector usó demasiada memoria, así que se detuvo.',
    over_output: 'Eso fue demasiado, así que se detuvo.',
    over_time: 'Eso tardó demasiado, así que se detuvo.',
    request_failed: 'Eso no funcionó.',
    toxic: 'No se instaló, porque pide dos cosas que juntas son peligrosas.',
  },

  connectors: {
    groupTitle: 'Dejar que los programas actúen',
    title: 'Conectores',
    summary: 'Envía una nota, lee una carpeta, consulta una página',
    lead: 'Un conector solo puede hacer lo que declara. Tú apruebas todo lo que envía, escribe o ejecuta.',
    installed: 'Instalados',
    none: 'Aún no hay ninguno.',
    add: 'Agregar uno integrado',
    fromSomeone: 'De otro autor',
    chooseBoth: 'Elige sus dos archivos a la vez: manifest.toml, y connector.wasm de hasta 4 MB.',
    install: 'Instalar o actualizar',
    kind: 'Para qué',
    name: 'Nombre (letras sin acentos ni ñ, sin espacios)',
    optionalKey: 'Clave de API (opcional)',
    mayWrite: 'También puede pedir escribir ahí',
    ntfyIsPublic:
      'El servidor puede leer el mensaje, y también cualquiera que conozca o adivine un tema abierto. Puede aparecer en la pantalla de bloqueo de quien lo reciba.',
    templates: {
      ntfy: {
        title: 'Enviar un mensaje con ntfy',
        target: 'Dirección del tema',
        example: 'https://ntfy.example.org/tema',
      },
      webhook: {
        title: 'Enviar un mensaje a un webhook',
        target: 'Dirección',
        example: 'https://example.org/hook',
      },
      http: { title: 'Un sitio web, feed o API', target: 'Dirección', example: 'example.org' },
      files: { title: 'Archivos de una carpeta', target: 'Carpeta', example: '~/Documentos/registro' },
      notes: {
        title: 'Notas que comparto',
        target: 'Compartir las notas con esta etiqueta',
        example: 'compartida',
      },
      browser: { title: 'Abrir una página en el navegador', target: 'Dirección', example: 'example.org' },
      shell: { title: 'Ejecutar comandos', target: '', example: '' },
    },
    can: {
      NetworkOutbound: 'Conectarse a',
      FilesystemRead: 'Leer los archivos de',
      FilesystemWrite: 'Pedir escribir archivos en',
      KeychainRead: 'Usar una clave guardada, sin verla, en',
      BrowserNavigate: 'Pedir abrir páginas de',
      ShellExec: 'Pedir ejecutar cualquier comando',
    },
    canNothing: 'Solo calcular. No tiene acceso a archivos, a notas ni a la red.',
    canNotes: 'Leer las 20 notas más recientes con esa etiqueta, y agregar notas nuevas.',
    mayDo: 'Qué puede hacer',
    builtIn: 'Integrado',
    author: 'Autor y huella de su clave',
    compareKey: 'Cualquiera puede atribuirse un nombre. Compara la huella con la del propio autor.',
    authorSays: 'Lo que hace, según el autor',
    readsOnly: 'Dice que solo lee',
    isNew: 'Nuevo',
    noLonger: 'Ya no',
    codeChanged: 'Cambió',
    remove: 'Quitar',
    revoke: 'Revocar a este autor',
    revoked: 'Revocaste a este autor, así que el conector no se puede ejecutar.',
    consequences: {
      remove_connector: 'Se borran sus claves guardadas y todo lo que recuerda.',
      revoke_author: 'Todo lo firmado con esta clave se detiene ahora, y nunca podrá volver a instalarse.',
    },
    run: 'Ejecutar',
    running: 'Ejecutando…',
    result: 'Resultado',
    optional: 'Opcional.',
    kinds: { lines: 'Uno por línea.', json: 'Un número o JSON.' },
    notJson: (name) => `“${name}” debe ser un número o JSON. No se hizo nada.`,
    sendTo: 'Enviar a…',
    sendMeans: 'Solo se envía el texto. Antes lo verás completo, y también adónde va.',
    noSenders: 'Primero agrega un conector que envíe mensajes.',
    sent: 'Se envió',
  },

  effects: {
    questions: {
      request: '¿Enviar esto?',
      navigate: '¿Abrir esta página?',
      read: '¿Dejar que lea estos archivos?',
      write: '¿Escribir este archivo?',
      read_notes: '¿Compartir estas notas?',
      add_note: '¿Agregar esta nota?',
    },
    modes: { create: 'Crea el archivo', replace: 'Reemplaza todo el archivo', append: 'Agrega al archivo' },
    opens: 'Se abre en tu navegador, con sus cookies y su historial',
    headers: 'Encabezados',
    withKey: 'Con la clave guardada',
    reads: 'Cualquier archivo de esta carpeta, durante esta ejecución',
    read_notes: 'Recibe estas notas',
    add_note: 'La nota nueva',
    mayHoldPrivateData:
      'Este conector ha visto datos privados, que podrían estar en cualquier parte de esto, incluso en la dirección. Lo enviado no se puede retirar.',
    mayBeRun:
      'Esto es un programa, un ajuste oculto o un archivo de inicio. Lo que se escriba ahí puede ejecutarse después, sin pedir permiso.',
  },

  bots: {
    title: 'Bots',
    summary: 'Pasos que se ejecutan solos',
    lead: 'Un bot ejecuta pasos de conectores, en orden. No necesita IA.',
    onlyUnlocked:
      'Los bots solo se ejecutan mientras Notas está sin bloquear. Las ejecuciones que coinciden con un bloqueo se omiten.',
    means:
      'Mientras Notas esté sin bloquear, puede descargar, leer y agregar notas con estos conectores sin pedir permiso, hasta 50 veces cada cosa por ejecución. Sigue pidiendo permiso para escribir, ejecutar y publicar, y para cualquier solicitud después de haber visto datos privados.',
    needsConnector: 'Primero agrega un conector.',
    add: 'Nuevo bot',
    when: 'Cuándo se ejecuta',
    triggers: {
      manual: 'Solo a mano',
      cron: 'Según un horario',
      note: 'Cuando se guarda una nota con una etiqueta',
      file: 'Cuando cambia un archivo',
    },
    schedule: 'Horario: minuto, hora, día, mes, día de la semana',
    jitter: 'Retraso al azar, en minutos (opcional)',
    jitterIs: (minutes) => `hasta ${counted(minutes, 'minuto')} después`,
    path: 'Archivo o carpeta',
    step: (number) => `Paso ${number}`,
    addStep: 'Agregar un paso',
    removeStep: 'Quitar el último',
    values: 'Un campo puede usar lo que vino antes:',
    toml: 'Como TOML',
    needsApproval: 'Desactivado hasta que se apruebe',
    next: (when) => `Próxima: ${when}`,
    runNow: 'Ejecutar ahora',
    runs: 'Ejecuciones',
    noRuns: 'Aún no hay ninguna.',
    removeTitle: '¿Quitar este bot?',
    removeBody: 'Se borran sus pasos y su lista de ejecuciones. Actividad conserva su propio registro.',
  },

  assistant: {
    title: 'Asistente',
    summary: 'Ayuda opcional de un modelo de IA',
    choicesTitle: 'No hay ningún modelo configurado',
    choicesLead: 'Todo lo demás funciona sin uno. Si quieres ayuda con tus notas, puedes elegir:',
    choices: [
      'Un modelo en esta computadora, con Ollama o llama.cpp. Notas envía tus palabras solo a ese programa.',
      'El modelo de una empresa, como Anthropic o Alibaba. La empresa puede conservar lo que envíes, y pueden obligarla a entregarlo.',
      'En ambos casos, el modelo solo ve lo que le envías y solo puede proponer. Tu llave de acceso decide.',
    ],
    setUp: 'Configurar un modelo',
    api: 'Tipo',
    apis: { openai: 'Compatible con OpenAI', anthropic: 'Anthropic' },
    address: 'Dirección',
    key: 'Clave de API, si necesita una',
    settings: 'Modelo y nombres',
    remove: 'Quitar el modelo',
    names: 'Nombres que el modelo no debe ver, uno por línea',
    namesHint:
      'Como un nombre anterior, el de un hijo o hija, o el de un refugio. Cada uno se reemplaza antes de enviar y se repone en la respuesta.',
    saveNames: 'Guardar estos nombres',
    tooManyNames: 'Indica hasta 100 nombres, de hasta 200 caracteres cada uno.',
    namesSaved: 'Nombres guardados',
    empty:
      'Pide ayuda, por ejemplo: “ordena estas entradas por fecha”. La conversación no se guarda, y un modelo puede equivocarse.',
    message: 'Mensaje',
    placeholder: 'Escribe o dicta un mensaje',
    send: 'Enviar',
    stop: 'Detener la respuesta',
    thinking: 'Esperando al modelo…',
    fresh: 'Nueva conversación',
    ended: 'Esta conversación terminó.',
    tokensLeft: (tokens) => `${tokens === 1 ? 'Queda' : 'Quedan'} ${counted(tokens, 'token')}`,
    you: 'Tú',
    attach: 'Adjuntar notas',
    attached: (count) => counted(count, 'nota adjunta', 'notas adjuntas'),
    findNotes: 'Buscar una nota para adjuntar',
    reviewTitle: 'Se reemplazarán estos datos',
    reviewLead:
      'El modelo solo ve la etiqueta. Desmarca los que necesite tal como están escritos. Puede haber otros datos privados sin detectar.',
    sendReviewed: 'Enviar así',
    cut: 'La respuesta llegó a un límite y se cortó.',
    outOfRounds: 'El modelo seguía pidiendo herramientas, así que se detuvo.',
    retryAfter: (seconds) => `Pide esperar ${counted(seconds, 'segundo')}.`,
    toolStates: {
      done: 'Se hizo.',
      shared: 'Compartiste su resultado.',
      not_shared: 'Su resultado no se compartió.',
      withheld: 'Su resultado se retuvo: contenía una clave, o lo que parecen instrucciones para el modelo.',
      hidden: 'Se rechazó: el modelo no tiene permiso para usar eso.',
      failed: 'No se hizo.',
    },
    keep: 'Guardar como nota nueva',
    usageTitle: 'Modelos',
    usage: (calls, blocks) =>
      `${counted(calls, 'consulta')} hasta ahora. ${counted(blocks, 'texto bloqueado', 'textos bloqueados')}. La cuenta se lleva solo en este dispositivo.`,
    spentToday: (tokens) => `${counted(tokens, 'token')} hoy`,
    spent: (tokens) => `Cerca de ${counted(tokens, 'token')}.`,
  },

  modelCard: {
    retention: 'Quien administra este modelo puede conservar lo que envíes. Lo enviado no se puede retirar.',
    local:
      'Esa dirección es un programa de esta computadora que no está verificado. Puede pasarle datos a cualquiera.',
    addressSeen: 'El proveedor también ve la dirección de internet de esta computadora.',
    sentInChat:
      'Lo que envíes en esta conversación, la clave si la hay y el texto de abajo. Las notas y los resultados de herramientas necesitan su propia aprobación cada vez.',
    sentInCall: 'La conversación hasta ahora.',
    sentInRemoval: 'Nada. La clave se borra de este dispositivo y sigue siendo válida con el proveedor.',
    instructions: 'Instrucciones para el modelo',
    tools: 'Herramientas que puede proponer',
    limitsAre: (minutes, tokens) =>
      `Una conversación, por ${counted(minutes, 'minuto')} o ${counted(tokens, 'token')}. Termina al bloquear, y puedes revocarla en Actividad.`,
    sources: {
      notes: 'Tu mensaje y tus notas, tal como se envían',
      tool: 'Lo que encontró la herramienta, tal como se envía',
      bot: 'El texto del bot, tal como se envía',
    },
    mayHoldInstructions: 'Esto contiene lo que parecen instrucciones para el modelo. Léelo antes de aprobar.',
  },

  agents: {
    title: 'Agentes',
    summary: 'Agentes de programación que piden permiso antes de actuar',
    lead: 'El nombre de un agente es solo lo que él mismo afirma. Un hook o complemento es solo una precaución: cualquier programa que se ejecute con tu usuario puede desactivarlo. Solo tus notas, claves y conectores están bajo control estricto.',
    connectedTitle: 'Conectados',
    nobody: 'Ninguno. Agrega uno desde una terminal:',
    scopes: {
      gate: 'Puede pedir permiso para sus propios comandos y ediciones, y ofrecer sus sesiones para que les hables',
      connectors: 'Puede ver las acciones de tus conectores y pedir usarlas',
    },
    admitMeans:
      'Hasta que se cierre, lo revoques o se bloqueen las aprobaciones. Se sigue pidiendo permiso para cada acción, y no lee ninguna nota salvo que la compartas.',
    since: (when) => `Desde: ${when}`,
    placesTitle: 'Hablar a una sesión',
    placeLead: 'Tus palabras van al cuadro de mensaje de esa sesión. El mensaje queda sin enviar.',
    inserted: 'Se puso en el cuadro de mensaje',
    editsTitle: 'Ediciones sin pedir permiso',
    folder: 'Carpeta del proyecto',
    howLong: 'Por cuánto tiempo',
    minutes: (minutes) => (minutes % 60 === 0 ? counted(minutes / 60, 'hora') : counted(minutes, 'minuto')),
    allowEdits: 'Permitir ediciones',
    editsMeans:
      'Este permiso vale para cualquier programa de esta computadora. No incluye .git, otros archivos que empiezan con punto ni los ajustes de los propios agentes. Se sigue pidiendo permiso para los comandos, pero estos pueden ejecutar lo que se editó.',
    keepTitle: 'Un día de trabajo',
    keepOpen: 'Mantener abiertas las aprobaciones',
    keepMeans:
      'Tus notas se bloquean como siempre, y las solicitudes de los programas aparecen sobre la pantalla de bloqueo o el disfraz, a la vista de cualquiera que esté ahí. Las claves siguen en la memoria. Esto termina de inmediato al presionar Ocultar o cerrar esta ventana.',
    keptUntil: (when) => `Abiertas hasta: ${when}.`,
    endKeeping: 'Terminar ahora',
    notify: 'Avisarme cuando haya una solicitud en espera. El aviso solo muestra el nombre de la app.',
    notifyRefused: 'El navegador no permite notificaciones aquí. Aun así aparece un indicador.',
    askedTitle: 'Lo que pidieron',
    tool: 'Herramienta',
    session: 'Sesión',
    edits: 'Cambia los archivos',
    toolMeans:
      'El propio agente hace esto cuando lo apruebas, así que Notas no puede comprobar que haga solo esto.',
  },

  appName: 'Notas',

  errors: {
    bad_assertion:
      'No se aceptó la respuesta de la llave de acceso, así que no se hizo nada. La llave debe comprobar tu PIN, huella o rostro.',
    breaker_open:
      'Esto falló varias veces seguidas, así que está en pausa. No se hizo nada. Inténtalo de nuevo en unos minutos.',
    changed: 'Algo cambió durante la espera, así que no se hizo nada. Inténtalo de nuevo.',
    denied: 'Eso se rechazó, así que no se hizo nada.',
    no_passkey: 'Esto necesita una llave de acceso. No se cambió nada. Primero agrega una.',
    queue_full:
      'Hay demasiadas solicitudes en espera. No se cambió nada. Responde algunas e inténtalo de nuevo.',
    rate_limited:
      'Fueron demasiadas solicitudes a la vez. No se cambió nada. Espera un minuto e inténtalo de nuevo.',
    revoked: 'Las llaves de acceso o los ajustes cambiaron, así que esto se detuvo. Inténtalo de nuevo.',
    too_long_to_show:
      'Eso es demasiado largo para mostrarse completo, así que no se puede aprobar. No se hizo nada. Inténtalo por partes.',
    timed_out: 'Eso no se aprobó a tiempo, así que no se hizo nada.',
    bad_endpoint:
      'La dirección debe ser otro programa de esta computadora, con su puerto, como localhost:8000. Para Qwen empieza con wss:// y puede quedar vacía.',
    bad_key: 'Eso no parece una clave de API. Cópiala de nuevo desde Model Studio.',
    bad_proxy: 'El proxy debe ser SOCKS5 y estar en esta computadora, como socks5://127.0.0.1:9050.',
    bad_workspace:
      'Revisa el ID del espacio de trabajo: lleva letras, dígitos y guiones, y los modelos 3.8 necesitan uno.',
    key_closed:
      'Esa llave de acceso no puede abrir la clave de Qwen, así que no se envió nada. Usa otra. Si las demás se perdieron, quítalas en Ajustes e ingresa la clave de nuevo.',
    no_provider: 'Qwen no está configurado. No se envió nada. Configúralo en Ajustes.',
    prf_changed:
      'Esta llave de acceso ya no da el secreto con el que se agregó, así que no pudo abrir la clave. No se cambió nada. Usa otra llave u otro navegador, o quita esta y agrégala de nuevo.',
    provider_account:
      'Alibaba lo rechazó por un problema de la cuenta. Revisa su saldo y su cuota, y que pueda usar este modelo.',
    provider_broke:
      'Qwen respondió de una forma poco confiable, así que esto se detuvo. Tus notas están intactas. Inténtalo de nuevo.',
    provider_busy: 'Qwen está ocupado. Espera un minuto e inténtalo de nuevo.',
    provider_dropped:
      'Qwen cortó la conexión antes de estar listo, como hace cuando no conoce un modelo. Revisa el modelo y la región en Ajustes.',
    provider_failed: 'Qwen falló o se cortó la conexión. Tus notas están intactas. Inténtalo de nuevo.',
    provider_filtered:
      'El filtro de contenido de Alibaba rechazó esto. En su lugar puedes usar Grabar, que no saca nada de este dispositivo.',
    provider_key:
      'Alibaba rechazó la clave. En Ajustes, revisa la clave y que corresponda a esta región y a este espacio de trabajo.',
    provider_model: 'Qwen no conoce este modelo. Revisa su nombre y la región en Ajustes.',
    provider_slow: 'Esto tardó demasiado, así que se detuvo. Tus notas están intactas. Inténtalo de nuevo.',
    provider_tool: 'Qwen intentó usar una herramienta. No se ejecutó nada. Prueba a preguntar de otra forma.',
    provider_unreachable:
      'No se pudo conectar con Qwen, así que no se envió nada. Revisa la conexión a internet, y el espacio de trabajo en Ajustes.',
    provider_untrusted:
      'La conexión no era segura, así que no se envió nada. Revisa el reloj de esta computadora o prueba con otra red.',
    provider_voice: 'Qwen rechazó la voz elegida. En Ajustes, elige una que corresponda a este modelo.',
    proxy_failed: 'El proxy no se conectó, así que no se envió nada. Revisa que esté en marcha.',
    too_short: 'Fue demasiado breve para responder. Pregunta de nuevo y habla durante un segundo o más.',
    bad_backup:
      'Ese archivo está incompleto, está dañado o no es un respaldo. No se cambió nada. Elige otra copia.',
    bad_config:
      'El archivo de ajustes, config.toml, tiene un error, así que esto no se guardó. Inicia Notas de nuevo para ver en qué línea.',
    no_desktop: 'El escritorio no aceptó ese atajo. No se cambió nada. Prueba con otras teclas.',
    wrong_backup_passphrase:
      'Esa frase secreta no abre este archivo. No se cambió nada. Usa la que se eligió para él.',
    server_failed:
      'El servidor de voz no devolvió texto. Revisa que esté en marcha, y su dirección y modelo en Ajustes.',
    forbidden: 'Eso no está permitido, así que se detuvo.',
    unattended: 'Hubo demasiadas solicitudes sin nadie presente, así que esto se detuvo.',
    bad_address:
      'La dirección debe empezar con https:// o ser otro programa de esta computadora, como localhost:11434.',
    bad_model: 'Revisa el nombre del modelo, y el de la voz si la hay. La clave va solo en su propio campo.',
    chat_ended: 'Esta conversación terminó. No se envió nada más. Empieza una nueva.',
    has_credential:
      'Eso contiene algo que parece una contraseña o una clave, así que no se envió nada. Quítalo e inténtalo de nuevo.',
    has_injection: 'El texto contenía lo que parecen instrucciones para el modelo, así que no se envió.',
    model_busy: 'El modelo está ocupado o llegó a su límite. Inténtalo más tarde.',
    model_dropped: 'El modelo se detuvo antes de terminar. Inténtalo de nuevo.',
    model_failed:
      'El modelo no dio una respuesta que se pudiera usar. Revisa sus ajustes o inténtalo de nuevo.',
    model_key: 'El proveedor rechazó la clave. Configura el modelo otra vez con una nueva.',
    model_slow: 'El modelo tardó demasiado, así que se detuvo. Inténtalo de nuevo.',
    model_unknown: 'El proveedor no conoce ese modelo o esa dirección. Configura el modelo de nuevo.',
    model_unreachable:
      'No se pudo conectar con el modelo, así que no se envió nada. Revisa la conexión y que esté en marcha.',
    no_model: 'No hay ningún modelo configurado, así que no se envió nada.',
    over_budget: 'Esta conversación ya usó todo lo que aprobaste. Empieza una nueva.',
    over_daily_limit:
      'Eso superaría el límite de tokens de hoy, así que no se envió nada. Se reinicia a la medianoche UTC.',
    bad_folder:
      'Indica la ruta completa de la carpeta de un solo proyecto. No se pueden usar tu carpeta personal ni las ocultas.',
    place_changed:
      'El cuadro de mensaje del agente cambió o no respondió. Revísalo. Tus palabras siguen aquí.',
    place_gone: 'Esa sesión terminó o ya no está en pantalla. No se puso nada en ella.',
    already_exists: 'Notas ya se configuró aquí. No se cambió nada. Recarga esta página para desbloquear.',
    bad_link:
      'Este enlace de configuración ya no es válido. No se cambió nada. Inicia Notas de nuevo para obtener otro.',
    busy: 'Hay demasiadas ventanas abiertas. No se perdió nada. Cierra una e inténtalo de nuevo.',
    conflict: 'Esta nota se cambió o se eliminó en otra ventana. Tu texto sigue aquí.',
    damaged:
      'Los archivos que contienen tus notas están dañados o faltan. No se escribió nada sobre ellos. Restaura una copia, o pide a alguien de confianza que ejecute la revisión de la bóveda (vault check).',
    disk_failed:
      'No se pudo usar el disco. No se perdió nada de lo que guardaste. Revisa el disco e inténtalo de nuevo.',
    disk_full: 'El disco está lleno. No se perdió nada. Libera espacio e inténtalo de nuevo.',
    in_use: 'Otro programa tiene abiertas estas notas. No se cambió nada. Ciérralo e inténtalo de nuevo.',
    locked: 'Notas se bloqueó justo en ese momento. No se perdió nada. Inténtalo de nuevo.',
    needs_room: 'Ya no queda espacio para notas. No se perdió nada. Elige “Hacer espacio” para continuar.',
    newer_format:
      'Estas notas vienen de una versión más reciente. No se cambió nada. Actualiza la app para abrirlas.',
    no_vault: 'Aquí no hay notas. Recarga esta página para configurar la app.',
    not_found: 'Esa nota fue eliminada.',
    passphrase_taken: 'Elige otra frase secreta. No se cambió nada.',
    short_passphrase: 'Usa al menos 8 caracteres. Unas cuantas palabras comunes funcionan bien.',
    too_large:
      'Esto es más largo de lo que cabe en una nota, así que el final no se está guardando. Pasa una parte a otra nota.',
    unreachable:
      'Notas no está en marcha en esta computadora. Lo que guardaste está a salvo. Inicia la app e inténtalo de nuevo.',
    wrong_passphrase: 'Esa frase secreta no funcionó. No se cambió nada. Revísala e inténtalo de nuevo.',
  },

  pair: (first: string, second: string) => `${first}, ${second}`,
  unexpected: 'Algo salió mal. Lo que guardaste está a salvo. Inténtalo de nuevo.',
  slowDown: (seconds) => `Espera ${counted(seconds, 'segundo')} e inténtalo de nuevo.`,
  back: 'Atrás',
  cancel: 'Cancelar',
  dismiss: 'Cerrar',
  tryAgain: 'Reintentar',
  loading: 'Abriendo…',

  passphrase: {
    label: 'Frase secreta',
    repeat: 'Repite la frase secreta',
    show: 'Mostrar lo que escribo',
    missing: 'Escribe tu frase secreta.',
    mismatch: 'Las dos frases aún no son iguales.',
    suggest: 'Sugerir una',
    suggested: 'Seis palabras al azar. Escríbelas de nuevo abajo, para confirmar que las tienes.',
    hint: 'Prueba con cuatro o más palabras sin relación. Evita nombres y fechas.',
    strengths: [
      'Muy fácil de adivinar',
      'Fácil de adivinar',
      'Se podría adivinar. Agrega una o dos palabras',
      'Buena',
      'Fuerte',
    ],
  },

  firstRun: {
    title: 'Te damos la bienvenida',
    lead: 'Tus notas se quedan en este dispositivo.',
    saferTitle: '¿Es seguro usar este dispositivo?',
    safer:
      'Si otra persona puede vigilarlo o controlarlo, podría ver lo que escribes o notar esta app. Es más seguro un dispositivo que esa persona nunca haya usado.',
    noResetTitle: 'La frase no se puede recuperar.',
    noReset:
      'Si olvidas la frase secreta, nadie podrá abrir tus notas. Si el navegador ofrece recordarla, di que no.',
    create: 'Crear',
    creating: 'Configurando…',
  },

  unlock: { action: 'Desbloquear', working: 'Abriendo tus notas…' },

  needsLink: {
    title: 'Abre el enlace de configuración',
    body: 'Para configurar, usa el enlace que apareció al iniciar Notas. Si ya no lo tienes, inicia Notas de nuevo para obtener otro.',
  },

  stopped: {
    title: 'Notas no está en marcha',
    body: 'Tus notas están a salvo. Inicia Notas en esta computadora y esta página continuará sola.',
    how: '¿Cómo inicio la app?',
    steps:
      'Iníciala como lo hiciste antes. Si la usas desde una carpeta descargada, abre una terminal allí y escribe:',
    command: 'npm start',
  },

  failed: { title: 'Notas no se puede abrir' },

  speech: {
    loading: 'Preparando el dictado',
    failed: 'No se pudo cargar el dictado. Aún puedes escribir, y Grabar lo intentará de nuevo.',
    problems: {
      microphone_denied:
        'El navegador no permitió usar el micrófono. Permítelo junto a la barra de direcciones, o escribe.',
      no_microphone: 'No se encontró ningún micrófono. Puedes escribir o probar un ejemplo.',
      microphone_busy: 'No se pudo iniciar el micrófono. Cierra cualquier otra app que lo use, o escribe.',
      microphone_lost:
        'El micrófono se detuvo. Las palabras hasta ahora se conservan. Graba de nuevo para continuar.',
      recogniser_failed:
        'No se pudo pasar la voz a texto. Lo que ves se conserva. Inténtalo de nuevo o escribe el resto.',
      phrase_lost: 'Una frase no se pudo pasar a texto. El resto se conserva. Revisa si falta algo.',
      too_slow:
        'Este dispositivo se quedó atrás, así que la grabación se detuvo. Las palabras hasta ahora se conservan. Graba de nuevo para continuar.',
      nothing_heard: 'No se oyó ninguna voz. Inténtalo de nuevo, un poco más cerca del micrófono.',
    },
  },

  header: { hide: 'Ocultar', lock: 'Bloquear', settings: 'Ajustes', newNote: 'Nueva' },

  editor: {
    label: 'Nota',
    placeholder: 'Escribe aquí o presiona Grabar',
    newTitle: 'Nota nueva',
    editTitle: 'Editando',
    draftTitle: 'Borrador',
    record: 'Grabar',
    stop: 'Detener',
    save: 'Guardar',
    saveAsNew: 'Guardar ambas',
    saved: 'Guardada',
    discard: 'Descartar',
    discardTitle: '¿Descartar este texto?',
    discardBody: 'Lo que no hayas guardado se borrará. Esto no se puede deshacer.',
    sample: 'Probar ejemplo',
    sampleRunning: 'Ejemplo',
    states: { starting: 'Iniciando…', recording: 'Grabando', finishing: 'Terminando…' },
    level: 'Nivel de sonido',
    hint: 'Toca o mantén para hablar. Solo inglés.',
    englishOnly: 'Grabar solo entiende inglés.',
    heard: 'Transcripción automática. Revisa las palabras.',
    kept: 'Borrador conservado',
    keptInBrowser: 'Se conserva cifrado en este navegador',
    notKept:
      'Este texto no se puede almacenar ahora, así que solo está en esta ventana. No la cierres. Puedes bloquear sin riesgo.',
    heldInWindow:
      'No cierres esta ventana todavía: tiene texto que no se pudo almacenar. Desbloquea para recuperarlo.',
    deletedElsewhere:
      'Esta nota se eliminó en otra ventana. Tu texto ahora es un borrador, que puedes guardar o descartar.',
    stoppedWhenHidden:
      'La grabación se detuvo cuando saliste de esta ventana. Las palabras hasta ese momento se conservan.',
    stillWaiting: 'Tu borrador aún no se ha almacenado, así que no se puede abrir otro. No se perdió nada.',
    nearlyFull:
      'Esta nota casi llega al largo máximo, así que la grabación se detuvo. Guárdala y empieza otra.',
  },

  list: {
    title: 'Recientes',
    results: 'Resultados',
    search: 'Buscar',
    draft: 'Borrador',
    more: 'Ver anteriores',
    emptyTitle: 'Aún no hay nada',
    emptyBody: 'Lo que guardes aparecerá aquí.',
    stillLooking: 'Todavía buscando en las notas más antiguas…',
    noMatchTitle: 'Sin resultados',
    noMatchBody: 'Prueba con menos palabras o filtros, o con parte de una palabra.',
    found: (count) => counted(count, 'resultado'),
    today: 'Hoy',
    yesterday: 'Ayer',
  },

  note: {
    edit: 'Editar',
    delete: 'Eliminar',
    deleteTitle: '¿Eliminar esta nota?',
    deleteBody: (seconds) =>
      `Se borrará, junto con sus versiones anteriores y sus adjuntos. Puedes deshacerlo durante ${counted(seconds, 'segundo')}, salvo que bloquees o que el almacenamiento esté lleno.`,
    undo: 'Deshacer',
    deleted: 'Eliminada',
    heard: 'Transcripción automática',
    edited: (when) => `Editada: ${when}`,
  },

  offline: {
    title: 'Notas no está en marcha',
    body: 'Puedes seguir escribiendo. Tu texto se conserva cifrado en este navegador y vuelve la próxima vez que desbloquees.',
    bodyUnkept: 'Lo que guardaste está a salvo. Inicia la app de nuevo en cuanto puedas.',
    isBack: 'Notas está en marcha otra vez. Desbloquea para seguir donde estabas.',
    list: 'Tus notas volverán cuando la app se inicie de nuevo.',
  },

  damage: {
    title: 'No se pudieron leer algunas notas',
    body: 'Parte del archivo de este dispositivo está dañada. Puedes leer todo lo que está intacto. No se guarda nada hasta que elijas seguir. Si tienes una copia, restáurala primero.',
    action: 'Seguir con lo intacto',
    mended:
      'Una parte dañada del archivo se reparó con su segunda copia. No se perdió nada, pero el disco podría estar fallando.',
  },

  room: {
    title: 'Tus notas necesitan más espacio',
    body: 'No se perdió nada. El archivo que las contiene puede crecer, pero nunca se reduce, y cualquiera que mire su tamaño puede notar que contiene mucho. Eliminar notas también libera espacio.',
    action: 'Hacer espacio',
  },

  settings: {
    title: 'Ajustes',
    lockTitle: 'Bloqueo',
    lockAfter: 'Bloquear tras una inactividad de',
    minutes: (count) => counted(count, 'minuto'),
    lockHint: 'Escribir, tocar y grabar cuentan como actividad. Cerrar la última ventana también bloquea.',
    longerNeedsPassphrase: 'Un tiempo más largo necesita tu frase secreta.',
    apply: 'Aplicar',
    applied: 'Se cambió',
    passphraseTitle: 'Cambiar frase secreta',
    passphraseHint:
      'Todo se cifra de nuevo con claves nuevas. Las copias hechas antes se siguen abriendo con la frase anterior.',
    current: 'Frase secreta actual',
    next: 'Frase secreta nueva',
    change: 'Cambiar',
    changing: 'Cifrando todo de nuevo…',
    changed: 'Se cambió la frase secreta',
    interrupted:
      'El cambio se interrumpió. No se perdió nada. Prueba primero la frase nueva y luego la anterior.',
    aboutTitle: 'Qué se guarda',
    about: [
      'Las notas y los borradores se guardan en este dispositivo, cifrados con tu frase secreta.',
      'Grabar pasa la voz a texto en este dispositivo. Ese audio nunca se envía, y solo se conserva si tú lo eliges.',
      'Cerca de una de cada diez palabras puede transcribirse mal, así que revisa lo importante.',
      'Un programa que vigile este dispositivo puede ver todo lo que tú ves.',
    ],
  },
};
